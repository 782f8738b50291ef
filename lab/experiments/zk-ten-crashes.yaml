# When does a dead controller's ZooKeeper session expire? Ten runs sample the window.
name: zk-ten-crashes
duration: 26s
cluster:
  version: 3.5.2
  mode: zookeeper
  brokers: 3
  config: {min.insync.replicas: 2}
topics:
  - {name: orders, partitions: 12, replicas: 3}
fleets:
  - {name: java3-default, client: java-3.5.2, count: 4, topics: [orders]}
  - {name: java3-acks1, client: java-3.5.2, count: 4, topics: [orders], config: {acks: 1}}
events:
  - {at: 2s, crash: active-controller}
