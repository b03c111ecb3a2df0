# The value is written to the Secret, under the key attribute.result, and never to the status.
apiVersion: random.trestle.dev/v1alpha1
kind: Password
metadata:
  name: demo
spec:
  forProvider:
    length: 32
    special: false
  writeConnectionSecretToRef:
    name: demo-generated
