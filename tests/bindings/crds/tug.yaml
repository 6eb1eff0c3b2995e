# A volume source with a field that came with Kubernetes 1.35.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tugs.example.com}
spec:
  group: example.com
  names: {kind: Tug, plural: tugs}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            projected:
              type: object
              properties:
                defaultMode: {type: integer, format: int32}
                sources:
                  type: array
                  items:
                    type: object
                    properties:
                      podCertificate:
                        type: object
                        required: [keyType, signerName]
                        properties:
                          keyType: {type: string}
                          signerName: {type: string}
                          userAnnotations: {type: object, additionalProperties: {type: string}}
