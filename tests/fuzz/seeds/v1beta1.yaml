kind: List
items:
- apiVersion: apiextensions.k8s.io/v1beta1
  kind: CustomResourceDefinition
  metadata: {name: relics.example.k8s.io, annotations: {a: !!binary aGk=}}
  spec: &spec
    group: example.k8s.io
    names: {kind: Relic, plural: relics}
    version: v1
    conversion: {strategy: Webhook, webhookClientConfig: {url: "https://example.com"}}
    additionalPrinterColumns: [{name: Size, type: integer, JSONPath: .spec.size}]
    validation:
      openAPIV3Schema:
        properties:
          metadata: {properties: {name: {maxLength: 0x10}}}
          spec:
            oneOf: [{required: [port]}, {not: {properties: {list: {items: {minimum: 1.5}}}}}]
            properties:
              port: {anyOf: [{type: string}, {type: integer}]}
              list: {type: array}
- apiVersion: apiextensions.k8s.io/v1beta1
  kind: CustomResourceDefinition
  spec:
    <<: *spec
    versions: [{name: v1, served: yes, storage: no}, {name: v2beta1, served: no, storage: yes}]
