# Lists of conditions, in each shape that schemas give them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: beacons.example.com}
spec:
  group: example.com
  names: {kind: Beacon, plural: beacons}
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
                colour: {type: string}
            status:
              type: object
              properties:
                observedGeneration: {type: integer}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [lastTransitionTime, message, reason, status, type]
                    properties:
                      lastTransitionTime: &time {type: string, format: date-time}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      reason: {type: string, minLength: 1}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      type: {type: string}
                lamps:
                  type: array
                  items:
                    type: object
                    required: [conditions]
                    properties:
                      conditions:
                        type: array
                        items:
                          type: object
                          required: [category, lastProbeTime, source, status, type]
                          properties:
                            category: {type: string}
                            lastProbeTime: *time
                            lastTransitionTime: *time
                            lastUpdateTime: *time
                            reason: {type: string, minLength: 1}
                            severity: {type: string, nullable: true}
                            source:
                              type: object
                              required: [line]
                              properties:
                                line: {type: integer}
                            status: {type: string, enum: ["true", "false", unknown]}
                            type: {type: string, enum: [Lit, Warm]}
                horn:
                  type: object
                  properties:
                    conditions:
                      type: array
                      nullable: true
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          conditionType: {type: string}
                          status: {type: boolean}
                mast:
                  type: object
                  properties:
                    paintConditions:
                      type: array
                      items:
                        type: object
                        properties:
                          lastTransitionTime: *time
                          status: {type: string}
                          type: {type: string}
                    alarmConditions:
                      type: array
                      items:
                        type: object
                        properties:
                          status: {type: string}
                          type: {type: string}
