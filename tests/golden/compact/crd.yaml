apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: toasters.example.com}
spec:
  group: example.com
  names: {kind: Toaster, plural: toasters}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                timer:
                  description: When to stop.
                  type: object
                  properties:
                    seconds: {type: integer}
