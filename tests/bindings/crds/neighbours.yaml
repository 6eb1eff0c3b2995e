# Shapes beside those of tests/cases: nestings of nullables, odd roots, and names that helpers use.
kind: List
apiVersion: v1
items:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: nests.neighbours.example.com}
    spec:
      group: neighbours.example.com
      names: {kind: Nest, plural: nests, shortNames: [ne]}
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
                  required: [owner, eggs]
                  properties:
                    owner: &twig
                      type: object
                      nullable: true
                      required: [length]
                      properties:
                        length: {type: number}
                    lining: *twig
                    eggs: {type: array, nullable: true, items: *twig}
                    layers:
                      type: object
                      nullable: true
                      additionalProperties:
                        type: array
                        nullable: true
                        items: {type: object, nullable: true, additionalProperties: *twig}
                    byName: {type: object, additionalProperties: *twig}
                    anything: {nullable: true, x-kubernetes-preserve-unknown-fields: true}
                    ports: {type: array, items: {nullable: true, x-kubernetes-int-or-string: true}}
                    # The items inherit the list's preservation.
                    loose:
                      type: array
                      x-kubernetes-preserve-unknown-fields: true
                      items:
                        type: object
                        properties:
                          additionalProperties: {type: string}
                    guests:
                      type: array
                      items: {type: object, nullable: true, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                    helpers:
                      type: object
                      properties:
                        builder: {type: object, properties: {build: {type: string}}}
                        build: {type: string}
                        new: {type: boolean}
                        clone: {type: integer}
                        default: {type: string}
                        from: {type: array, items: {type: string}}
                        x: {type: array, items: {type: integer}}
                        xMut: {type: string}
                        xList: {type: string}
                        addX: {type: string}
                status: *twig
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: options.neighbours.example.com}
    spec:
      group: neighbours.example.com
      names: {kind: Option, plural: options}
      scope: Cluster
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              required: [spec, status]
              properties:
                spec: {type: array, nullable: true, items: {type: string, enum: [Unrecognized, None, Some]}}
                status: {type: string}
                name: {type: string}
                labels: {type: object, additionalProperties: {type: string}}
        - name: v2
          served: true
          storage: false
          schema:
            openAPIV3Schema: {type: object}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: nodes.neighbours.example.com}
    spec:
      group: neighbours.example.com
      names: {kind: Node, plural: nodes}
      scope: Cluster
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec: {type: string, nullable: true, enum: [a]}
