global:
  scrape_interval: 15s

scrape_configs:
  - job_name: word-ladder
    dns_sd_configs:
      - names: [word-ladder, replica]
        type: A
        port: 9464
