apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: blenders.example.com}
spec:
  group: example.com
  names: {kind: Blender, plural: blenders}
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
                speed: {type: integer}
                plug:
                  description: How it gets power.
                  type: object
                  properties:
                    volts: {type: integer}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: mixers.example.com}
spec:
  group: example.com
  names: {kind: Mixer, plural: mixers}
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
                beaters: {type: integer}
                plug:
                  description: How it gets power.
                  type: object
                  properties:
                    volts: {type: integer}
