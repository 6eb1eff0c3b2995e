apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: grills.example.com}
spec:
  group: example.com
  names: {kind: Grill, plural: grills}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [fuel]
              x-kubernetes-validations:
                - rule: has(self.charcoal) == (self.fuel == 'Charcoal')
                - rule: has(self.gas) == (self.fuel == 'Gas')
              properties:
                fuel: {type: string, enum: [Charcoal, Gas]}
                charcoal: {description: The sacks to burn., type: array, items: {type: string}}
                gas:
                  description: The bottle to draw from.
                  type: object
                  properties:
                    burners: {type: integer, default: 2}
