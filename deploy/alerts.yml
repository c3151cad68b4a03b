# Alerts for a Prometheus job named word-ladder. To test them: promtool test rules alerts.test.yml
groups:
  - name: word-ladder
    rules:
      # A stopped replica leaves DNS, and then has no `up` at all. So this also fires when fewer are
      # found than for a quarter of the last hour, which a rollout's brief extra replica is not.
      - alert: WordLadderDown
        expr: >-
          up{job="word-ladder"} == 0
          or count by (job) (up{job="word-ladder"}) < quantile_over_time(0.75, count by (job) (up{job="word-ladder"})[1h:1m])
          or absent(up{job="word-ladder"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ with $labels.instance }}{{ . }} does not answer scrapes.{{ else }}Fewer replicas are found than before, or none.{{ end }}"

      - alert: WordLadderFailsCalls
        expr: >-
          sum by (job, instance) (rate(grpc_server_handled_total{job="word-ladder", grpc_code=~"Internal|Unknown|DataLoss"}[5m]))
          / sum by (job, instance) (rate(grpc_server_handled_total{job="word-ladder"}[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} fails over 1% of its calls. Its log has the cause."

      - alert: WordLadderAtALimit
        expr: >-
          sum by (job, instance, limit) (rate(word_ladder_refusals_total{limit=~"--max-(streams|connections|long-searches|memory-bytes)"}[5m]))
          / ignoring (limit) group_left sum by (job, instance) (rate(grpc_server_handled_total{job="word-ladder"}[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refuses over 5% of its calls for {{ $labels.limit }}. Raise that, or add replicas."

      - alert: WordLadderReloadFailed
        expr: >-
          word_ladder_last_reload_successful == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} could not reload its {{ $labels.part }}, and keeps what it had. Its log has the cause."

      - alert: WordLadderCertificateExpires
        expr: >-
          word_ladder_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "The certificate of {{ $labels.instance }} has under 7 days left."

      - alert: WordLadderDictionariesDiffer
        expr: >-
          count by (job, dictionary) (count by (job, dictionary, fingerprint) (word_ladder_dictionary_info{standby="false"})) > 1
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "The replicas serve different versions of {{ $labels.dictionary }}. Finish the rollout."
