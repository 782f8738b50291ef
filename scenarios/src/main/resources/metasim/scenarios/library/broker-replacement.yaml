# Every broker comes back at once on a new host and advertises a new name, as when brokers advertise
# their IP addresses. The bootstrap names follow them, but a client only looks there again if it
# rebootstraps (KIP-899, and KIP-1102 for addresses that are silent rather than refusing).
#
# A StatefulSet's pods keep their names, as in the variant same-names. Every client then returns
# once a connect has timed out and the cached address has expired.
name: broker-replacement
description: Do clients find a cluster whose brokers have all changed address?
duration: 180s

cluster: {brokers: 3}
topics:
  - {name: orders, partitions: 6, replicas: 3}

fleets:
  - {name: without-rebootstrap, client: java-3.7, count: 20, topics: [orders], rate: 2}
  - name: with-rebootstrap
    client: java-4.3
    count: 20
    topics: [orders]
    rate: 2
    config: {metadata.recovery.rebootstrap.trigger.ms: 30000}

events:
  - {name: move, at: 10s, replace: all, startup: 5s, keep-name: false}

variants:
  same-names: {events.move.keep-name: true}

expect:
  - fleets.without-rebootstrap.unrecovered_clients = 20
  - fleets.with-rebootstrap.unrecovered_clients = 0
