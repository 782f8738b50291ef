# Cells in which today's model may miss a recording. AgreementTest fails on any other miss.
# A cell is: recording, fleet, metric. `lab/lab accuracy` copies the causes to docs/accuracy.md.
misses:
  - cause: >-
      Chance. A client asks 3 to 8 times, until a refresh lands behind a parked Produce. The other
      crashes of the same fleet have real medians of 20 to 22
    cells:
      - broker-crash java3-default metadata_requests

  - cause: >-
      The real clients are 8 s old, and have not yet written to every broker. The simulated ones
      have long been connected; given `start`, they make 4 too
    cells:
      - kraft39-restart java39-unkeyed connection_attempts

  - cause: >-
      After the cut heals, the real client waits about 11 s more, probably for TCP's next
      retransmission. The model resumes at once
    cells:
      - vanish librdkafka-default max_latency_ms
      - vanish librdkafka-default recovery_s

  - cause: >-
      Perhaps chance. A run ends either near 9 s or after 13 to 17 s. About half of the simulated
      runs are late, and none of the three real ones. One real run of `java4-request5s` is late
    cells:
      - vanish java3-request5s max_latency_ms
      - vanish java3-request5s recovery_s

  - cause: >-
      The three real sessions expired after 16.9 to 20.2 s, late in their window of 12 to 21 s. The
      model draws from all of it, so these cells miss with some seeds
    cells:
      - zk-controller-broker-crash java3-default max_latency_ms
      - zk-controller-broker-crash java3-default recovery_s
      - zk-controller-broker-crash java3-tuned max_latency_ms
      - zk-controller-broker-crash java3-tuned recovery_s
      - zk-controller-broker-crash java4-default max_latency_ms
      - zk-controller-broker-crash java4-default recovery_s
      - zk-controller-broker-crash java4-tuned max_latency_ms
      - zk-controller-broker-crash java4-tuned recovery_s
      - zk-controller-broker-crash librdkafka-default max_latency_ms
      - zk-controller-broker-crash librdkafka-default recovery_s
      - zk-controller-broker-crash java3-consumers max_latency_ms
      - zk-controller-broker-crash java3-consumers recovery_s
      - zk-controller-broker-crash java4-consumers max_latency_ms
      - zk-controller-broker-crash java4-consumers recovery_s
      - zk-controller-broker-crash java4-consumers-coordinator-hit max_latency_ms
      - zk-controller-broker-crash java4-consumers-coordinator-hit recovery_s
