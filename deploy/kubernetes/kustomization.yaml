apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
images:
  # Build the Dockerfile, push the image, and name it here with newName.
  - name: word-ladder
    newTag: 0.4.0
