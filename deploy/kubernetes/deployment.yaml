apiVersion: apps/v1
kind: Deployment
metadata:
  name: word-ladder
spec:
  replicas: 2
  # An old pod goes only when a new one has been ready for longer than gRPC clients cache a
  # name, which is 30 s.
  minReadySeconds: 35
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels:
      app.kubernetes.io/name: word-ladder
  template:
    metadata:
      labels:
        app.kubernetes.io/name: word-ladder
    spec:
      # Room for the preStop pause and the drain.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: word-ladder
          image: word-ladder
          env:
            - { name: WORD_LADDER_DICTIONARIES, value: /dictionaries }
            - { name: WORD_LADDER_METRICS_LISTEN, value: "0.0.0.0:9464" }
            - { name: WORD_LADDER_LOG_FORMAT, value: json }
            - { name: WORD_LADDER_MAX_CONNECTION_AGE, value: 30s }
            - { name: WORD_LADDER_DRAIN_TIMEOUT, value: 15s }
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: metrics, containerPort: 9464 }
          # These probes cannot speak TLS, so they ask the metrics port, which never has it. It
          # opens only once the dictionaries are loaded.
          startupProbe:
            grpc: { port: 9464 }
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            grpc: { port: 9464 }
            periodSeconds: 5
          livenessProbe:
            grpc: { port: 9464 }
            periodSeconds: 20
          # Serves on while its address is taken out of the Service.
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          # docs/operations.md adds up what the default budgets need.
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { cpu: "2", memory: 2Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: dictionaries, mountPath: /dictionaries, readOnly: true }
      # A ConfigMap holds 1 MiB. For more, mount a volume here or copy the files into the image.
      volumes:
        - name: dictionaries
          configMap: { name: word-ladder-dictionaries, optional: true }
