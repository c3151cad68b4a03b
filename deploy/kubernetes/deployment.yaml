apiVersion: apps/v1
kind: Deployment
metadata:
  name: word-ladder
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: word-ladder
  template:
    metadata:
      labels:
        app.kubernetes.io/name: word-ladder
    spec:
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
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: metrics, containerPort: 9464 }
          # The port opens only once the dictionaries are loaded.
          startupProbe:
            grpc: { port: 50051 }
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            grpc: { port: 50051 }
            periodSeconds: 5
          livenessProbe:
            grpc: { port: 50051 }
            periodSeconds: 20
          # Room for the default budgets: 1 GiB for calls and 256 MiB for distance tables.
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { cpu: "2", memory: 2Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: dictionaries, mountPath: /dictionaries, readOnly: true }
      volumes:
        - name: dictionaries
          configMap: { name: word-ladder-dictionaries, optional: true }
