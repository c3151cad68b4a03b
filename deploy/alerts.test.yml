# Each alert stays quiet at first, and then fires only for what is at fault.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - series: up{job="word-ladder", instance="a"}
        values: 1 0 0 0 0
      - series: up{job="word-ladder", instance="b"}
        values: 1 0 1 1 1
    alert_rule_test:
      - { alertname: WordLadderDown, eval_time: 2m }
      - alertname: WordLadderDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, job: word-ladder, instance: a }
            exp_annotations:
              summary: "a does not answer scrapes."

  # One replica leaves DNS, and later comes back at another address.
  - interval: 1m
    input_series:
      - series: up{job="word-ladder", instance="a"}
        values: 1x9 stale
      - series: up{job="word-ladder", instance="b"}
        values: 1x40
      - series: up{job="word-ladder", instance="c"}
        values: _x25 1x15
    alert_rule_test:
      - { alertname: WordLadderDown, eval_time: 11m }
      - alertname: WordLadderDown
        eval_time: 13m
        exp_alerts: &missing
          - exp_labels: { severity: critical, job: word-ladder }
            exp_annotations:
              summary: "Fewer replicas are found than before, or none."
      - { alertname: WordLadderDown, eval_time: 24m, exp_alerts: *missing }
      - { alertname: WordLadderDown, eval_time: 26m }

  # All of them leave.
  - interval: 1m
    input_series:
      - series: up{job="word-ladder", instance="a"}
        values: 1x9 stale
      - series: up{job="word-ladder", instance="b"}
        values: 1x9 stale
    alert_rule_test:
      - { alertname: WordLadderDown, eval_time: 11m }
      - { alertname: WordLadderDown, eval_time: 13m, exp_alerts: *missing }
      - { alertname: WordLadderDown, eval_time: 3h, exp_alerts: *missing }

  # A rollout starts the new replica before it stops the old one.
  - interval: 1m
    input_series:
      - series: up{job="word-ladder", instance="old"}
        values: 1x34 stale
      - series: up{job="word-ladder", instance="new"}
        values: _x30 1x20
    alert_rule_test:
      - { alertname: WordLadderDown, eval_time: 38m }
      - { alertname: WordLadderDown, eval_time: 50m }

  - interval: 1m
    input_series:
      - series: grpc_server_handled_total{job="word-ladder", instance="a", grpc_code="OK"}
        values: 0+100x20
      - series: grpc_server_handled_total{job="word-ladder", instance="a", grpc_code="Internal"}
        values: 0+2x20
      - series: grpc_server_handled_total{job="word-ladder", instance="b", grpc_code="InvalidArgument"}
        values: 0+100x20
      - series: grpc_server_handled_total{job="word-ladder", instance="b", grpc_code="Internal"}
        values: 0+1x20
    alert_rule_test:
      - { alertname: WordLadderFailsCalls, eval_time: 3m }
      - alertname: WordLadderFailsCalls
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, job: word-ladder, instance: a }
            exp_annotations:
              summary: "a fails over 1% of its calls. Its log has the cause."

  - interval: 1m
    input_series:
      - series: grpc_server_handled_total{job="word-ladder", instance="a"}
        values: 0+100x20
      - series: word_ladder_refusals_total{job="word-ladder", instance="a", limit="--max-streams"}
        values: 0+10x20
      - series: word_ladder_refusals_total{job="word-ladder", instance="a", limit="--max-words"}
        values: 0+50x20
    alert_rule_test:
      - { alertname: WordLadderAtALimit, eval_time: 5m }
      - alertname: WordLadderAtALimit
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, job: word-ladder, instance: a, limit: --max-streams }
            exp_annotations:
              summary: "a refuses over 5% of its calls for --max-streams. Raise that, or add replicas."

  - interval: 1m
    input_series:
      - series: word_ladder_last_reload_successful{job="word-ladder", instance="a", part="tokens"}
        values: 0x10
      - series: word_ladder_last_reload_successful{job="word-ladder", instance="a", part="tls"}
        values: 0 1x9
    alert_rule_test:
      - { alertname: WordLadderReloadFailed, eval_time: 2m }
      - alertname: WordLadderReloadFailed
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: warning, job: word-ladder, instance: a, part: tokens }
            exp_annotations:
              summary: "a could not reload its tokens, and keeps what it had. Its log has the cause."

  - interval: 1m
    input_series:
      - series: word_ladder_certificate_expiry_timestamp_seconds{job="word-ladder", instance="a"}
        values: 606600x120
      - series: word_ladder_certificate_expiry_timestamp_seconds{job="word-ladder", instance="b"}
        values: 2000000x120
    alert_rule_test:
      - { alertname: WordLadderCertificateExpires, eval_time: 70m }
      - alertname: WordLadderCertificateExpires
        eval_time: 100m
        exp_alerts:
          - exp_labels: { severity: warning, job: word-ladder, instance: a }
            exp_annotations:
              summary: "The certificate of a has under 7 days left."

  - interval: 1m
    input_series:
      - series: word_ladder_dictionary_info{job="word-ladder", instance="a", dictionary="words", fingerprint="1", standby="false"}
        values: 1x40
      - series: word_ladder_dictionary_info{job="word-ladder", instance="b", dictionary="words", fingerprint="2", standby="false"}
        values: 1x40
      - series: word_ladder_dictionary_info{job="word-ladder", instance="a", dictionary="en", fingerprint="3", standby="false"}
        values: 1x40
      - series: word_ladder_dictionary_info{job="word-ladder", instance="b", dictionary="en", fingerprint="3", standby="false"}
        values: 1x40
      - series: word_ladder_dictionary_info{job="word-ladder", instance="b", dictionary="en", fingerprint="4", standby="true"}
        values: 1x40
    alert_rule_test:
      - { alertname: WordLadderDictionariesDiffer, eval_time: 20m }
      - alertname: WordLadderDictionariesDiffer
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: warning, job: word-ladder, dictionary: words }
            exp_annotations:
              summary: "The replicas serve different versions of words. Finish the rollout."
