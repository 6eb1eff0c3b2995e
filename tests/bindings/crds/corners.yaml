# A kind that is named like a derive, a field that is named like a hidden method, and 36 levels of objects.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: defaults.example.com}
spec:
  group: example.com
  names: {kind: Default, plural: defaults}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            mode: {type: string, enum: [Fast], default: Fast}
            remembered: {type: string}
            status:
              type: object
              properties:
                lendConditions: {type: string}
                conditions:
                  type: array
                  items: {type: object, properties: {type: {type: string}, status: {type: string}}}
            spec: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: object, properties: {a: {type: string}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
