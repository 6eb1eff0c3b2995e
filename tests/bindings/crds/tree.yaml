# An aggregated API, whose schemas refer to one another and to themselves.
openapi: 3.0.0
paths:
  /apis/forest.example.com/v1/trees:
    get:
      x-kubernetes-group-version-kind: {group: forest.example.com, version: v1, kind: Tree}
components:
  schemas:
    com.example.apis.forest.v1.Tree:
      type: object
      x-kubernetes-group-version-kind: [{group: forest.example.com, version: v1, kind: Tree}]
      properties:
        spec: {$ref: "#/components/schemas/com.example.apis.forest.v1.Branch"}
    io.k8s.apimachinery.pkg.api.resource.Quantity: {type: string}
    com.example.apis.forest.v1.Nest:
      type: object
      required: [eggs, notes, seal, size]
      properties:
        eggs: {type: array, items: {type: string}}
        notes: {type: object, additionalProperties: {type: string}}
        seal: {type: string, format: byte}
        size: {type: integer}
    com.example.apis.forest.v1.Branch:
      type: object
      required: [name]
      properties:
        name: {type: string, default: ""}
        next:
          description: The branch that continues this one.
          allOf: [{$ref: "#/components/schemas/com.example.apis.forest.v1.Branch"}]
        forks: {type: array, items: {$ref: "#/components/schemas/com.example.apis.forest.v1.Branch"}}
        weight: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.api.resource.Quantity"}
        graft: {$ref: "#/components/schemas/com.example.apis.forest.v1.Tree"}
