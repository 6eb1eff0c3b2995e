# Shapes that are Kubernetes' own, and scalars with better types, in each place where a schema can have them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: barges.example.com}
spec:
  group: example.com
  names: {kind: Barge, plural: barges}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                tolerations:
                  type: array
                  items: &toleration
                    type: object
                    properties:
                      effect: {type: string}
                      key: {type: string}
                      operator: {type: string, enum: [Equal, Exists]}
                      tolerationSeconds: {type: integer}
                      value: {type: string}
                spareToleration: {<<: *toleration, nullable: true}
                namedTolerations: {type: object, additionalProperties: *toleration}
                containers:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      image: {type: string}
                      args: {type: array, items: {type: string}}
                      command: {type: array, items: {type: string}}
                      workingDir: {type: string}
                      ports:
                        type: array
                        items:
                          type: object
                          required: [containerPort]
                          properties:
                            containerPort: {type: integer, format: int32}
                      readinessProbe:
                        type: object
                        properties:
                          tcpSocket:
                            type: object
                            required: [port]
                            properties:
                              port: {x-kubernetes-int-or-string: true}
                      resources:
                        type: object
                        properties:
                          limits:
                            type: object
                            additionalProperties: &quantity
                              x-kubernetes-int-or-string: true
                              pattern: '^[0-9]+(\.[0-9]+)?([KMGTPE]i|[mkMGTPE])?$'
                capacity: *quantity
                loads:
                  type: object
                  properties:
                    deck: *quantity
                  x-kubernetes-preserve-unknown-fields: true
                moorings:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [berth, from]
                  items:
                    type: object
                    required: [from]
                    properties:
                      berth: {x-kubernetes-int-or-string: true, default: any}
                      from: &time {type: string, format: date-time}
                tonnage: {x-kubernetes-int-or-string: true, format: int64}
                turnaround: {type: string, pattern: '^([0-9]+(ms|s|m|h))+$'}
                layovers: {type: array, items: {type: string}}
                timeout: {type: string}
            status:
              type: object
              properties:
                lastCondition: &condition
                  type: object
                  required: [lastTransitionTime, message, reason, status, type]
                  properties:
                    lastTransitionTime: *time
                    message: {type: string}
                    observedGeneration: {type: integer}
                    reason: {type: string}
                    status: {type: string, enum: ["True", "False", Unknown]}
                    type: {type: string}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items: *condition
