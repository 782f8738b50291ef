name: sample
duration: 6s
cluster: {controllers: 1, brokers: 2, config: {broker.heartbeat.interval.ms: 500, broker.session.timeout.ms: 2000, offsets.topic.replication.factor: 2}}
topics:
  - {name: orders, partitions: 2, replicas: 2}
fleets:
  - {name: checkout, count: 4, topics: [orders], rate: 5, config: {acks: 1}}
  - {name: billing, role: consumer, count: 1, topics: [orders]}
events: [{at: 2s, crash: broker-2}]
model: {background.qps: 5}
expect: [failed_records = 0]
reference: [{metric: peak_qps, value: 20, source: an example}]
notes: [A sample of the format.]
