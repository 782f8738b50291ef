# An idempotent producer learns of new leaders while its older batches wait at a silent broker.
# Do its writes to the healthy brokers stall until request.timeout.ms? Broker 2 leads a third of
# the partitions, and both other brokers take some over.
name: max-age-pause
duration: 38s
cluster:
  version: 4.3.1
  controllers: 1
  brokers: 3
  config: {min.insync.replicas: 2}
topics:
  - name: orders
    partitions: 6
    assignment: [[1, 2, 3], [2, 3, 1], [3, 1, 2], [1, 3, 2], [2, 1, 3], [3, 2, 1]]
fleets:
  - {name: java4-default, client: java-4.3.1, count: 4, topics: [orders]}
  - name: java4-max-age-5s
    client: java-4.3.1
    count: 4
    topics: [orders]
    config: {metadata.max.age.ms: 5000}
  - name: java3-max-age-5s
    client: java-3.5.2
    count: 4
    topics: [orders]
    config: {metadata.max.age.ms: 5000}
  - name: java4-max-age-5s-request-20s
    client: java-4.3.1
    count: 4
    topics: [orders]
    config: {metadata.max.age.ms: 5000, request.timeout.ms: 20000}
  - name: java4-max-age-5s-not-idempotent
    client: java-4.3.1
    count: 4
    topics: [orders]
    config: {metadata.max.age.ms: 5000, enable.idempotence: false}
events:
  - {at: 4s, pause: broker-2}
