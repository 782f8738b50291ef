# Do the restart delays hold on another release, with 12 leaders to take back instead of 3 or 6?
name: kraft41-restart
duration: 26s
cluster:
  version: 4.1.1
  controllers: 1
  brokers: 3
  config: {min.insync.replicas: 2}
topics:
  - {name: orders, partitions: 36, replicas: 3}
fleets:
  - {name: java41-producers, client: java-4.1.1, count: 4, topics: [orders]}
  - {name: java41-acks1, client: java-4.1.1, count: 4, topics: [orders], config: {acks: 1}}
  - {name: java41-consumers, role: consumer, client: java-4.1.1, count: 3, topics: [orders]}
events:
  - {at: 6s, shutdown: broker-2}
  - {at: 10s, restart: broker-2, startup: 4s}
  - {at: 21s, elect-preferred: all}
