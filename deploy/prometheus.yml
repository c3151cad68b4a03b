global:
  scrape_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: word-ladder
    dns_sd_configs:
      - names: [word-ladder, replica]
        type: A
        port: 9464
