# Headless: gRPC keeps one connection open, so a cluster IP would send all of a client's
# calls to one pod. Clients use dns:///word-ladder:50051 with ../grpc-service-config.json.
apiVersion: v1
kind: Service
metadata:
  name: word-ladder
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: word-ladder
  ports:
    - { name: grpc, port: 50051, targetPort: grpc }
    - { name: metrics, port: 9464, targetPort: metrics }
