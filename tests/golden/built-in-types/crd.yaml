apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: fridges.example.com}
spec:
  group: example.com
  names: {kind: Fridge, plural: fridges}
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
                defrostAt: {type: string, format: date-time}
                selector:
                  description: The shelves to cool.
                  type: object
                  properties:
                    matchLabels: {type: object, additionalProperties: {type: string}}
                    matchExpressions:
                      type: array
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string}
                          operator: {type: string}
                          values: {type: array, items: {type: string}}
