apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kettles.example.com}
spec:
  group: example.com
  names: {kind: Kettle, plural: kettles, singular: kettle, shortNames: [kt]}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          description: A kettle heats water.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [degrees]
              x-kubernetes-validations:
                - rule: self.mode != 'Warm' || self.degrees <= 60
                  message: warm water has at most 60 degrees
              properties:
                degrees: {description: The temperature to reach., type: integer, format: int32, maximum: 100}
                mode: {description: How hot to keep the water. Warm saves energy., type: string, enum: [Boil, Warm], default: Boil}
                owner: {type: string, nullable: true}
                volume: {x-kubernetes-int-or-string: true}
                tags: {type: object, additionalProperties: {type: string}}
                vendor: {type: object, x-kubernetes-preserve-unknown-fields: true}
                whistle: {type: object}
                timers:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      name: {type: string}
                      minutes: {type: number}
            status:
              type: object
              properties:
                ready: {type: boolean}
