# Values that a type can read and cannot write back by itself, and a kind that a webhook converts.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ferries.example.com}
spec:
  group: example.com
  names: {kind: Ferry, plural: ferries}
  scope: Namespaced
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: a, name: b}}}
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
                weight: {type: integer, default: 1}
                draught: {type: number}
                berth: {x-kubernetes-int-or-string: true}
                flag: {type: object, default: {colour: red}, properties: {colour: {type: string}}}
                rules:
                  type: array
                  default: [{path: /}]
                  items:
                    type: object
                    properties:
                      path: {type: string}
                      port: {type: integer}
                decks:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [level]
                  items:
                    type: object
                    required: [level]
                    properties:
                      level: {type: integer}
                      seats: {type: integer}
                      cars: {type: integer}
                livenessProbe:
                  type: object
                  properties: &probe
                    periodSeconds: {type: integer, format: int32}
                    failureThreshold: {type: integer, format: int32}
                    initialDelaySeconds: {type: integer, format: int32}
                    successThreshold: {type: integer, format: int32}
                    terminationGracePeriodSeconds: {type: integer}
                    httpGet:
                      type: object
                      required: [port]
                      properties:
                        path: {type: string}
                        port: {x-kubernetes-int-or-string: true}
                        scheme: {type: string, default: HTTP}
                readinessProbe:
                  type: object
                  properties: {<<: *probe, timeoutSeconds: {type: integer, format: int32}}
                secretKeyRef:
                  type: object
                  required: [key]
                  properties:
                    key: {type: string}
                    name: {type: string, default: ""}
                    optional: {type: boolean}
                # The same type with other rules.
                spare:
                  type: object
                  properties:
                    secretKeyRef:
                      type: object
                      required: [key, name]
                      properties: {key: {type: string}, name: {type: string}, optional: {type: boolean}}
            status:
              type: object
              properties:
                trips: {type: integer, minimum: 0}
                conditions:
                  type: array
                  items:
                    type: object
                    required: [lastTransitionTime, message, reason, status, type]
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      reason: {type: string}
                      status: {type: string}
                      type: {type: string}
              x-kubernetes-validations:
                - rule: "!has(self.trips) || self.trips != 13"
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                weight: {type: integer}
                cargo: {type: object, required: [manifest], properties: {manifest: {x-kubernetes-preserve-unknown-fields: true}}}
