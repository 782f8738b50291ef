name: incidents
duration: 60s
cluster:
  controllers: 1
  brokers: 2
  config: {broker.heartbeat.interval.ms: 500, broker.session.timeout.ms: 2000, offsets.topic.replication.factor: 2}
topics: [{name: orders, partitions: 2, replicas: 2}]
fleets:
  - {name: checkout, count: 4, rate: 2, config: {acks: 1}}
  - {name: billing, role: consumer, count: 1}
events:
  - {at: 2s, crash: broker-2}
  - {at: 20s, restart: broker-2}
  - {at: 45s, crash: broker-1}
