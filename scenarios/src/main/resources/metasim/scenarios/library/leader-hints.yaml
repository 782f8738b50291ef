# KIP-951's benchmark: one kafka-producer-perf-test sends 40 million records of 1,000 bytes, and all
# 100 leaders move once. From 3.7 a refusal names the new leader, so the retry need not wait for a
# refresh. The number of brokers and replicas is assumed, and nothing is fitted. The KIP's disturbance
# lasted far longer than this one, so its figures cannot be compared with these.
name: leader-hints
description: How much do leader hints (KIP-951) shorten the tail when every leader moves?
duration: 400s
measure-from: 0s      # the KIP's percentile is over the whole run

cluster: {version: "3.7", brokers: 6}
topics:
  - {name: orders, partitions: 100, replicas: 3}

fleets:
  - name: producers
    client: java-3.7
    count: 1
    topics: [orders]
    rate: 100000
    arrivals: steady
    record-size: 1000
    keyed: false

model: {producer.latency-from-send: true}    # as kafka-producer-perf-test times records

events:
  - {at: 200s, move-leaders: all}

variants:
  # 3.6.0 also lacks the retry at once on a new leader, and the growing backoff of KIP-580.
  no-hints: {fleets.producers.client: java-3.6.0}
  # Without the followers' backoff, which otherwise hides the clients' part.
  quick-followers: {replica.fetch.backoff.ms: 0, replica.fetch.wait.max.ms: 10}
  quick-followers-no-hints:
    {replica.fetch.backoff.ms: 0, replica.fetch.wait.max.ms: 10, fleets.producers.client: java-3.6.0}

expect:
  - failed_records = 0
  - recovery_s < 205
