# Unions in each way that a schema states them, and defaults of each type.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: junctions.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Junction, plural: junctions }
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
            properties:
              filters:
                type: array
                maxItems: 8
                items: &filter
                  type: object
                  required: [type]
                  properties:
                    type: { type: string, enum: [Headers, Mirror, Redirect] }
                    headers: { type: object, additionalProperties: { type: string } }
                    mirror:
                      type: object
                      required: [host]
                      properties:
                        host: { type: string }
                    redirect:
                      type: object
                      properties:
                        statusCode: { type: integer, default: 302 }
                  x-kubernetes-validations:
                  - rule: has(self.headers) == (self.type == 'Headers')
                  - rule: has(self.mirror) == (self.type == 'Mirror')
                  - rule: has(self.redirect) == (self.type == 'Redirect')
              fallback: *filter
              store:
                type: object
                minProperties: 1
                maxProperties: 1
                properties:
                  disk: { type: string }
                  hosts: { type: array, items: { type: string } }
              session:
                description: The tag has a default, and a value with no member.
                type: object
                properties:
                  by: { type: string, enum: [Address, Cookie, Header], default: Cookie }
                  cookie: { type: string }
                  header: { type: string }
                x-kubernetes-validations:
                - rule: "!has(self.cookie) || self.by == 'Cookie'"
                - rule: "!has(self.header) || self.by == 'Header'"
              limit:
                description: Only a null keeps the server from setting `percent`.
                type: object
                required: [bytes]
                properties:
                  bytes: { type: integer, nullable: true }
                  count: { type: integer, nullable: true }
                  percent: { type: integer, nullable: true, default: 10 }
                x-kubernetes-validations:
                - rule: "[has(self.bytes), has(self.count), has(self.percent)].exists_one(set, set)"
              login:
                description: Two unions overlap, and a field has the names of the first one's method and enum.
                type: object
                properties:
                  choice: { type: string, enum: [First] }
                  key: { type: string }
                  password: { type: string, nullable: true }
                  prompt: { type: boolean }
                x-kubernetes-validations:
                - rule: has(self.key) != has(self.password)
                - rule: "!(has(self.prompt) && has(self.password))"
              defaults:
                type: object
                properties:
                  enabled: { type: boolean, default: false }
                  kind: { type: string, default: "Serv\"ice" }
                  mode: { type: string, enum: [Fast, Safe], default: Safe }
                  offset: { type: integer, format: int32, default: -1 }
                  paths:
                    type: array
                    default: [{ value: / }]
                    items:
                      type: object
                      properties:
                        value: { type: string }
                  port: { x-kubernetes-int-or-string: true, default: 80 }
                  ratio: { type: number, default: 1 }
                  retry:
                    type: object
                    default: { times: 3 }
                    properties:
                      times: { type: integer }
                  since: { type: string, format: date-time, default: "2030-01-02T03:04:05Z" }
                  zone: { type: string, nullable: true, default: any }
