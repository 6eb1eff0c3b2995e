# Lists that are maps, with each type of key, and fields named like the methods for them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rfharbours.example.com}
spec:
  group: example.com
  names: {kind: RFHarbour, plural: rfharbours}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            label: {type: string}
            toBuilder: {type: string}
            spec:
              type: object
              required: [berths]
              properties:
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    required: [port]
                    properties:
                      name: {type: string}
                      port: {type: integer, format: int32}
                      protocol: {type: string, enum: [TCP, UDP], default: TCP}
                berths:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type, item, index, key]
                  items:
                    type: object
                    required: [type, item, index, key]
                    properties:
                      type: {type: string}
                      item: {x-kubernetes-int-or-string: true}
                      index: {type: boolean}
                      key: {type: number}
                berthsGet: {type: string}
                buoys:
                  type: array
                  nullable: true
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [depth, lit, moored, size, slot, spare, zone]
                  items:
                    type: object
                    properties:
                      depth: {type: integer, default: -3}
                      lit: {type: boolean, default: true}
                      moored: {type: boolean, default: false}
                      size: {type: number, default: 2}
                      slot: {x-kubernetes-int-or-string: true, default: any}
                      spare: {x-kubernetes-int-or-string: true, default: 0}
                      zone: {type: string, default: ""}
