# A published incident: the active controller's disk fails, and MetadataRequests rise
# from 200/s to 4,820/s for 12.3 s.
#
# Each input is marked: STATED by the report, ASSUMED by us, or FITTED to a reported figure.
# Three are fitted, and none to a peak.
name: refresh-storm
description: How did a controller failover become a 12.3 s storm of 4,820 MetadataRequests/s?
duration: 30s

cluster:
  version: "3.5.2"    # STATED
  controllers: 3      # STATED
  brokers: 8          # STATED
  config:             # ASSUMED, so that the election takes the stated 840 ms (stock: 2 to 4 s)
    controller.quorum.fetch.timeout.ms: 900
    controller.quorum.election.timeout.ms: 100

topics:               # STATED
  - {name: order-event, partitions: 24, replicas: 3, config: {min.insync.replicas: 2}}
  - {name: inventory-deduct, partitions: 8, replicas: 3}
  - {name: audit-log, partitions: 4, replicas: 2}

fleets:
  - name: producers
    client: per-connection  # ASSUMED: the client that the report describes; it is no real library
    count: 56               # STATED
    connections: 3          # STATED
    topics: [order-event, inventory-deduct, audit-log]  # ASSUMED: all of them
    rate: 9                 # FITTED to the producers' 1,437 errors
    config: {acks: 1}       # ASSUMED; all other settings are STATED to be the defaults
  - name: consumers
    role: consumer
    client: per-connection  # ASSUMED
    count: 24               # STATED
    connections: 3          # ASSUMED: as the producers
    topics: [order-event, inventory-deduct, audit-log]  # ASSUMED
    rate: 5.2               # FITTED to the consumers' 389 errors

events:
  - {at: 10s, crash: active-controller}  # STATED
  - {at: 10s, move-leaders: all}         # ASSUMED: the next controller moves every leader
  - name: lag
    at: 10s
    delay-apply: all  # ASSUMED: the brokers catch up one after another, evenly spread
    by: 200ms         # STATED: at least 120 ms to arrive and 80 ms to apply
    slowest: 9650ms   # FITTED to the storm's 12.3 s
    for: 5s           # ASSUMED: any window that holds the move gives the same result

model:
  background.qps: 200                  # STATED baseline; ASSUMED to be other clients' traffic
  controller.activation-time: 1200ms   # STATED: the log replay

variants:
  tuned:              # the report's remedy
    reconnect.backoff.ms: 500
    reconnect.backoff.max.ms: 5000
    metadata.max.age.ms: 900000
    delivery.timeout.ms: 30000
  max-age-30s: {metadata.max.age.ms: 30000}  # what the report says is no remedy
  # Two what-ifs that exist in no Kafka release.
  what-if-push: {model.what-if.push-metadata: true}
  what-if-version: {model.what-if.metadata-version: true}

reference:
  - {metric: peak_qps, value: 4820, source: incident report}
  - {metric: storm_s, value: 12.3, source: incident report, fitted: true}
  - {metric: fleets.producers.routing_errors, value: 1437, source: incident report, fitted: true}
  - {metric: fleets.consumers.routing_errors, value: 389, source: incident report, fitted: true}
  - {metric: peak_qps, value: 600, variant: tuned, source: incident report}

notes:
  - >-
    Fitted: the slowest broker's lag, which sets the storm's length, and the two fleets' rates,
    which set their error counts. Agreement on those three figures shows nothing by itself.
  - >-
    The peak, with and without the remedy, follows from the assumed client: its number of
    connections and its reconnect backoff. That client was assumed with the reported peak known.
    The baseline is an input.
  - >-
    This is not stock Kafka. There, a controller failover moves no leader and clients notice
    nothing (see controller-crash). A Java client has one MetadataRequest in flight, so 80 of them
    top out at 800/s; the report's client refreshes for each connection, as no real library does.
    At the default max age, 80 clients make 0.27 requests/s, so the baseline is other traffic. The
    report's stale window of about 1 s cannot sustain a 12.3 s storm, so some broker must have
    stayed behind for about 10 s. A former leader answers NOT_LEADER_OR_FOLLOWER, not the errors
    that the report names.

expect:
  - baseline_qps > 180
  - baseline_qps < 220
  - peak_qps > 4338
  - peak_qps < 5302
  - storm_s > 11.7
  - storm_s < 12.9
  - diagnosis = self-healing
