# A fleet restarts within a second, and each client opens four or five TLS and SASL connections.
# Brokers do those handshakes on their network threads; what they cannot accept is dropped and comes
# again. To find the size at which the fleet no longer recovers within 30 s:
#
#   metasim headroom overload --vary fleets.producers.count=1000..40000 --expect 'recovery_s < 30'
name: overload
description: How large a fleet can restart at once before the brokers drown in handshakes?
duration: 60s

cluster: {brokers: 3}
topics:
  - {name: orders, partitions: 30, replicas: 3}

fleets:
  - name: producers
    count: 2000
    topics: [orders]
    rate: 1
    config: {security.protocol: SASL_SSL}

events:
  - {name: deploy, at: 5s, restart-fleet: producers, jitter: 1s}

model:                # MEASURED on one machine: measure your own before you trust a size
  broker.tls-handshake-time: 2.8ms   # JDK 17, an RSA 2048 key and X25519
  broker.sasl-time: 0.3ms            # SCRAM

variants:
  spread-out: {events.deploy.jitter: 20s}
  longer-backlog: {socket.listen.backlog.size: 4096}
  more-threads: {num.network.threads: 8}

expect:
  - recovery_s < 30
  - failed_records = 0
