# The server assigns the id, which becomes the external name.
apiVersion: restapi.trestle.dev/v1alpha1
kind: Object
metadata:
  name: demo
spec:
  forProvider:
    path: /demo
    data: '{"colour": "red"}'
    ignoreChangesTo: [id]
