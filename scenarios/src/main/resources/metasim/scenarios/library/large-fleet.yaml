# The size of one public report. "count" makes events-1 to events-400, and each producer is dealt one
# of them. One run takes about 15 s and 0.8 GB, so start with --runs 1.
name: large-fleet
description: What does a broker crash do to 64,000 producers on 40,000 partitions?
duration: 60s

cluster: {brokers: 30}
topics:
  - {name: events, count: 400, partitions: 100, replicas: 3}

fleets:
  - {name: producers, count: 64000, topics: [events-*], topics-per-client: 1, rate: 1}

events:
  - {at: 10s, crash: broker-2}

expect:
  - peak_qps > 64000
  - failed_records = 0
  - unrecovered_clients = 0
