# Objects that defaults fill, at each kind of place, and one that is atomic.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: heaters.example.com}
spec:
  group: example.com
  names: {kind: Heater, plural: heaters}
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
                timer: &timer
                  type: object
                  properties:
                    minutes: {type: integer, default: 5}
                rooms:
                  type: object
                  additionalProperties: *timer
                zones:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      timer: *timer
                fuse:
                  type: object
                  x-kubernetes-map-type: atomic
                  properties:
                    amperes: {type: integer}
