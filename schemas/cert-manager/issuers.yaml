# crdsmith's own schema of cert-manager's v1 Issuer and ClusterIssuer, so that types can be generated offline.
# Its fields and constraints are those of cert-manager v1.21; the descriptions are ours.
#
# Do not apply this file to a cluster. Install the CRDs that cert-manager releases.
#
# A shape that repeats is written once, under an anchor. The two kinds share a List, as anchors do not cross documents.
apiVersion: v1
kind: List
items:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: issuers.cert-manager.io
  spec:
    group: cert-manager.io
    scope: Namespaced
    names:
      kind: Issuer
      listKind: IssuerList
      plural: issuers
      singular: issuer
      shortNames: [iss]
      categories: [cert-manager]
    versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      additionalPrinterColumns:
      - { name: Ready, type: string, jsonPath: '.status.conditions[?(@.type == "Ready")].status' }
      - { name: Status, type: string, jsonPath: '.status.conditions[?(@.type == "Ready")].message', priority: 1 }
      - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
      schema:
        openAPIV3Schema: &issuer
          description: A certificate authority that signs for Certificates in its own namespace.
          type: object
          required: [spec]
          properties:
            apiVersion:
              description: The group and version of this object.
              type: string
            kind:
              description: The kind of this object.
              type: string
            metadata:
              type: object
            spec:
              description: How certificates are signed. Set exactly one of the backends.
              type: object
              properties:
                acme:
                  description: Orders certificates from an ACME (RFC 8555) server, such as Let's Encrypt.
                  type: object
                  required: [privateKeySecretRef, server]
                  properties:
                    caBundle:
                      description: PEM roots to trust for the server, in place of the system's. Excludes `skipTLSVerify`.
                      type: string
                      format: byte
                    disableAccountKeyGeneration:
                      description: Never create an account key; `privateKeySecretRef` must already hold one.
                      type: boolean
                    email:
                      description: The account's contact address.
                      type: string
                    enableDurationFeature:
                      description: Pass a Certificate's `duration` on in orders. Some servers refuse such orders.
                      type: boolean
                    externalAccountBinding:
                      description: Ties the ACME account to an account that you already have with the CA.
                      type: object
                      required: [keyID, keySecretRef]
                      properties:
                        keyAlgorithm:
                          description: Deprecated and ignored, as HS256 is always used.
                          type: string
                          enum: [HS256, HS384, HS512]
                        keyID:
                          description: The identifier that the CA gave your MAC key.
                          type: string
                        keySecretRef: &secretKey
                          description: The MAC key, in unpadded base64url.
                          type: object
                          required: [name]
                          properties:
                            key:
                              description: Which entry of the Secret to read. Some fields have a default for it.
                              type: string
                            name:
                              description: The Secret's name.
                              type: string
                    preferredChain:
                      description: Where the server offers several chains, take the one whose top issuer has this common name.
                      type: string
                      maxLength: 64
                    privateKeySecretRef:
                      <<: *secretKey
                      description: Where the account's private key is kept. The key defaults to `tls.key`.
                    profile:
                      description: Which of the server's certificate profiles to ask for.
                      type: string
                    server:
                      description: The URL of the ACME directory.
                      type: string
                    skipTLSVerify:
                      description: Accept any TLS certificate from the server. Insecure; prefer `caBundle`.
                      type: boolean
                    solvers:
                      description: The ways to prove control of a domain.
                      type: array
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        properties:
                          dns01:
                            description: Proves control by publishing a TXT record.
                            type: object
                            properties:
                              acmeDNS:
                                description: Publishes through an acme-dns server.
                                type: object
                                required: [accountSecretRef, host]
                                properties:
                                  accountSecretRef:
                                    <<: *secretKey
                                    description: The acme-dns accounts, as JSON keyed by domain.
                                  host:
                                    description: The URL of the acme-dns server.
                                    type: string
                              akamai:
                                description: Publishes through Akamai Edge DNS.
                                type: object
                                required: [accessTokenSecretRef, clientSecretSecretRef, clientTokenSecretRef, serviceConsumerDomain]
                                properties:
                                  accessTokenSecretRef:
                                    <<: *secretKey
                                    description: The EdgeGrid access token.
                                  clientSecretSecretRef:
                                    <<: *secretKey
                                    description: The EdgeGrid client secret.
                                  clientTokenSecretRef:
                                    <<: *secretKey
                                    description: The EdgeGrid client token.
                                  serviceConsumerDomain:
                                    description: The API host of your Akamai account.
                                    type: string
                              azureDNS:
                                description: Publishes through Azure DNS.
                                type: object
                                required: [resourceGroupName, subscriptionID]
                                properties:
                                  clientID:
                                    description: The service principal's application ID. Goes with `clientSecretSecretRef` and `tenantID`.
                                    type: string
                                  clientSecretSecretRef:
                                    <<: *secretKey
                                    description: The service principal's password.
                                  environment:
                                    description: Which Azure cloud to talk to; the public one if unset.
                                    type: string
                                    enum: [AzurePublicCloud, AzureChinaCloud, AzureGermanCloud, AzureUSGovernmentCloud]
                                  hostedZoneName:
                                    description: The zone to write to.
                                    type: string
                                  managedIdentity:
                                    description: Signs in as a managed or workload identity, rather than a service principal.
                                    type: object
                                    properties:
                                      clientID:
                                        description: Picks the identity by client ID. Excludes `resourceID`.
                                        type: string
                                      resourceID:
                                        description: Picks the identity by resource ID. Excludes `clientID`.
                                        type: string
                                      tenantID:
                                        description: The identity's tenant.
                                        type: string
                                  resourceGroupName:
                                    description: The resource group that holds the zone.
                                    type: string
                                  subscriptionID:
                                    description: The subscription that holds the zone.
                                    type: string
                                  tenantID:
                                    description: The service principal's tenant.
                                    type: string
                                  zoneType:
                                    description: Whether the zone is public, as is assumed, or private.
                                    type: string
                                    enum: [AzurePublicZone, AzurePrivateZone]
                              cloudDNS:
                                description: Publishes through Google Cloud DNS.
                                type: object
                                required: [project]
                                properties:
                                  hostedZoneName:
                                    description: The zone to write to; looked up from the domain if unset.
                                    type: string
                                  project:
                                    description: The Google Cloud project that holds the zone.
                                    type: string
                                  serviceAccountSecretRef:
                                    <<: *secretKey
                                    description: A service account's JSON key. Without it, ambient credentials are tried.
                              cloudflare:
                                description: Publishes through Cloudflare.
                                type: object
                                properties:
                                  apiKeySecretRef:
                                    <<: *secretKey
                                    description: A global API key. A token is the safer choice.
                                  apiTokenSecretRef:
                                    <<: *secretKey
                                    description: An API token that may edit the zone.
                                  email:
                                    description: The account's address, which an API key needs.
                                    type: string
                              cnameStrategy:
                                description: Whether to follow a CNAME at the challenge's name.
                                type: string
                                enum: [None, Follow]
                              digitalocean:
                                description: Publishes through DigitalOcean DNS.
                                type: object
                                required: [tokenSecretRef]
                                properties:
                                  tokenSecretRef:
                                    <<: *secretKey
                                    description: A DigitalOcean API token.
                              rfc2136:
                                description: Publishes by dynamic DNS update (RFC 2136).
                                type: object
                                required: [nameserver]
                                properties:
                                  nameserver:
                                    description: Where updates go, as `host` or `host:port`. Put an IPv6 address in brackets.
                                    type: string
                                  protocol:
                                    description: The transport for updates; UDP if unset.
                                    type: string
                                    enum: [TCP, UDP]
                                  tsigAlgorithm:
                                    description: The MAC that signs updates, such as `HMACSHA256`.
                                    type: string
                                  tsigKeyName:
                                    description: The name that the server knows the TSIG key by.
                                    type: string
                                  tsigSecretSecretRef:
                                    <<: *secretKey
                                    description: The TSIG key.
                              route53:
                                description: Publishes through Amazon Route 53.
                                type: object
                                properties:
                                  accessKeyID:
                                    description: An AWS access key ID, given inline. Excludes `accessKeyIDSecretRef`.
                                    type: string
                                  accessKeyIDSecretRef:
                                    <<: *secretKey
                                    description: An AWS access key ID, read from a Secret.
                                  auth:
                                    description: Signs in to AWS without a long-lived key.
                                    type: object
                                    required: [kubernetes]
                                    properties:
                                      kubernetes:
                                        description: Trades a ServiceAccount token for AWS credentials.
                                        type: object
                                        required: [serviceAccountRef]
                                        properties:
                                          serviceAccountRef: &serviceAccount
                                            description: The ServiceAccount whose token is traded.
                                            type: object
                                            required: [name]
                                            properties:
                                              audiences:
                                                description: Audiences to put in the token.
                                                type: array
                                                x-kubernetes-list-type: atomic
                                                items: { type: string }
                                              name:
                                                description: The ServiceAccount's name.
                                                type: string
                                  hostedZoneID:
                                    description: The zone to write to; looked up from the domain if unset.
                                    type: string
                                  region:
                                    description: The AWS region, where the environment gives none.
                                    type: string
                                  role:
                                    description: The ARN of an IAM role to assume.
                                    type: string
                                  secretAccessKeySecretRef:
                                    <<: *secretKey
                                    description: The secret half of the access key.
                              webhook:
                                description: Publishes through a solver that runs as an extension API server.
                                type: object
                                required: [groupName, solverName]
                                properties:
                                  config:
                                    description: Any JSON, handed to the solver as it is. Keep secrets out of it.
                                    x-kubernetes-preserve-unknown-fields: true
                                  groupName:
                                    description: The API group that the solver serves.
                                    type: string
                                  solverName:
                                    description: Which of that group's solvers to call.
                                    type: string
                          http01:
                            description: Proves control by serving a token over HTTP. Cannot prove a wildcard.
                            type: object
                            properties:
                              gatewayHTTPRoute:
                                description: Routes the challenge with a Gateway API HTTPRoute.
                                type: object
                                properties:
                                  labels:
                                    description: Labels for the temporary HTTPRoute.
                                    type: object
                                    additionalProperties: { type: string }
                                  parentRefs:
                                    description: The Gateways that the route attaches to.
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required: [name]
                                      properties:
                                        group:
                                          description: The parent's API group; empty for the core group.
                                          type: string
                                          default: gateway.networking.k8s.io
                                          maxLength: 253
                                          pattern: ^$|^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        kind:
                                          description: The parent's kind.
                                          type: string
                                          default: Gateway
                                          maxLength: 63
                                          minLength: 1
                                          pattern: ^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$
                                        name:
                                          description: The parent's name.
                                          type: string
                                          maxLength: 253
                                          minLength: 1
                                        namespace:
                                          description: The parent's namespace, if it is not the route's.
                                          type: string
                                          maxLength: 63
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                        port:
                                          description: Attach only to listeners on this port.
                                          type: integer
                                          format: int32
                                          maximum: 65535
                                          minimum: 1
                                        sectionName:
                                          description: Attach only to the listener of this name.
                                          type: string
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  podTemplate: &podTemplate
                                    description: Settings for the Pod that serves the token.
                                    type: object
                                    properties:
                                      metadata: &labelsAndAnnotations
                                        description: Labels and annotations for the Pod.
                                        type: object
                                        properties:
                                          annotations:
                                            description: Annotations to add.
                                            type: object
                                            additionalProperties: { type: string }
                                          labels:
                                            description: Labels to add.
                                            type: object
                                            additionalProperties: { type: string }
                                      spec:
                                        description: The parts of the Pod's spec that can be set.
                                        type: object
                                        properties:
                                          affinity:
                                            description: Draws the Pod to some nodes, or keeps it from them.
                                            type: object
                                            properties:
                                              nodeAffinity:
                                                description: Rules about the node itself.
                                                type: object
                                                properties:
                                                  preferredDuringSchedulingIgnoredDuringExecution:
                                                    description: Soft rules. The node whose matches weigh most is favoured.
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                    items:
                                                      type: object
                                                      required: [preference, weight]
                                                      properties:
                                                        preference: &nodeSelectorTerm
                                                          description: The nodes to favour.
                                                          type: object
                                                          x-kubernetes-map-type: atomic
                                                          properties:
                                                            matchExpressions:
                                                              description: Tests of a node's labels, which must all pass.
                                                              type: array
                                                              x-kubernetes-list-type: atomic
                                                              items: &requirement
                                                                description: One test of a label or field.
                                                                type: object
                                                                required: [key, operator]
                                                                properties:
                                                                  key:
                                                                    description: The label or field to test.
                                                                    type: string
                                                                  operator:
                                                                    description: >-
                                                                      `In`, `NotIn`, `Exists` or `DoesNotExist`; for nodes also `Gt`
                                                                      or `Lt`.
                                                                    type: string
                                                                  values:
                                                                    description: What to compare with. Empty for the two tests of existence.
                                                                    type: array
                                                                    x-kubernetes-list-type: atomic
                                                                    items: { type: string }
                                                            matchFields:
                                                              description: Tests of a node's fields, which must all pass.
                                                              type: array
                                                              x-kubernetes-list-type: atomic
                                                              items: *requirement
                                                        weight:
                                                          description: How much a match counts, from 1 to 100.
                                                          type: integer
                                                          format: int32
                                                  requiredDuringSchedulingIgnoredDuringExecution:
                                                    description: A hard rule, checked only when the Pod is scheduled.
                                                    type: object
                                                    required: [nodeSelectorTerms]
                                                    x-kubernetes-map-type: atomic
                                                    properties:
                                                      nodeSelectorTerms:
                                                        description: Alternatives, of which a node must match one.
                                                        type: array
                                                        x-kubernetes-list-type: atomic
                                                        items: *nodeSelectorTerm
                                              podAffinity: &podRules
                                                description: Rules that place the Pod near other Pods.
                                                type: object
                                                properties:
                                                  preferredDuringSchedulingIgnoredDuringExecution:
                                                    description: Soft rules, weighed against each other.
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                    items:
                                                      type: object
                                                      required: [podAffinityTerm, weight]
                                                      properties:
                                                        podAffinityTerm: &podAffinityTerm
                                                          description: The other Pods, and what counts as near them.
                                                          type: object
                                                          required: [topologyKey]
                                                          properties:
                                                            labelSelector: &labelSelector
                                                              description: Picks the other Pods. If unset, none is picked.
                                                              type: object
                                                              x-kubernetes-map-type: atomic
                                                              properties:
                                                                matchExpressions:
                                                                  description: Tests of labels, which must all pass.
                                                                  type: array
                                                                  x-kubernetes-list-type: atomic
                                                                  items: *requirement
                                                                matchLabels:
                                                                  description: Labels that must have exactly these values.
                                                                  type: object
                                                                  additionalProperties: { type: string }
                                                            matchLabelKeys:
                                                              description: Labels in which the other Pods must agree with this one.
                                                              type: array
                                                              x-kubernetes-list-type: atomic
                                                              items: { type: string }
                                                            mismatchLabelKeys:
                                                              description: Labels in which the other Pods must differ from this one.
                                                              type: array
                                                              x-kubernetes-list-type: atomic
                                                              items: { type: string }
                                                            namespaceSelector:
                                                              <<: *labelSelector
                                                              description: >-
                                                                Picks namespaces to look in, besides `namespaces`. An empty selector
                                                                picks all.
                                                            namespaces:
                                                              description: Namespaces to look in. With no selector either, the Pod's own.
                                                              type: array
                                                              x-kubernetes-list-type: atomic
                                                              items: { type: string }
                                                            topologyKey:
                                                              description: A node label. Nodes that share its value count as one place.
                                                              type: string
                                                        weight:
                                                          description: How much this rule counts, from 1 to 100.
                                                          type: integer
                                                          format: int32
                                                  requiredDuringSchedulingIgnoredDuringExecution:
                                                    description: Hard rules, which must all hold when the Pod is scheduled.
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                    items: *podAffinityTerm
                                              podAntiAffinity:
                                                <<: *podRules
                                                description: Rules that place the Pod away from other Pods.
                                          imagePullSecrets:
                                            description: Registry credentials for the solver's image.
                                            type: array
                                            x-kubernetes-list-map-keys: [name]
                                            x-kubernetes-list-type: map
                                            items:
                                              type: object
                                              x-kubernetes-map-type: atomic
                                              properties:
                                                name:
                                                  description: The Secret's name.
                                                  type: string
                                                  default: ''
                                          nodeSelector:
                                            description: Labels that the Pod's node must have.
                                            type: object
                                            additionalProperties: { type: string }
                                          priorityClassName:
                                            description: The Pod's PriorityClass.
                                            type: string
                                          resources:
                                            description: CPU and memory for the solver, in place of the controller's defaults.
                                            type: object
                                            properties:
                                              limits:
                                                description: The most that the solver may use, by resource.
                                                type: object
                                                additionalProperties:
                                                  anyOf: [{ type: integer }, { type: string }]
                                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                                  x-kubernetes-int-or-string: true
                                              requests:
                                                description: What is set aside for the solver, by resource.
                                                type: object
                                                additionalProperties:
                                                  anyOf: [{ type: integer }, { type: string }]
                                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                                  x-kubernetes-int-or-string: true
                                          securityContext:
                                            description: The identity and confinement of the Pod's processes.
                                            type: object
                                            properties:
                                              fsGroup:
                                                description: The group that is given the Pod's volumes.
                                                type: integer
                                                format: int64
                                              fsGroupChangePolicy:
                                                description: When volumes are handed to that group, `Always` or `OnRootMismatch`.
                                                type: string
                                              runAsGroup:
                                                description: The primary group ID of the processes.
                                                type: integer
                                                format: int64
                                              runAsNonRoot:
                                                description: Refuse to start a container as user 0.
                                                type: boolean
                                              runAsUser:
                                                description: The user ID of the processes.
                                                type: integer
                                                format: int64
                                              seLinuxOptions:
                                                description: The containers' SELinux context.
                                                type: object
                                                properties:
                                                  level:
                                                    description: The context's level.
                                                    type: string
                                                  role:
                                                    description: The context's role.
                                                    type: string
                                                  type:
                                                    description: The context's type.
                                                    type: string
                                                  user:
                                                    description: The context's user.
                                                    type: string
                                              seccompProfile:
                                                description: The containers' system call filter.
                                                type: object
                                                required: [type]
                                                properties:
                                                  localhostProfile:
                                                    description: For `Localhost`, the profile's path under the kubelet's seccomp folder.
                                                    type: string
                                                  type:
                                                    description: '`RuntimeDefault`, `Localhost` or `Unconfined`.'
                                                    type: string
                                              supplementalGroups:
                                                description: More group IDs for the processes.
                                                type: array
                                                x-kubernetes-list-type: atomic
                                                items: { format: int64, type: integer }
                                              sysctls:
                                                description: Kernel parameters to set in the Pod's namespaces.
                                                type: array
                                                x-kubernetes-list-type: atomic
                                                items:
                                                  type: object
                                                  required: [name, value]
                                                  properties:
                                                    name:
                                                      description: The parameter.
                                                      type: string
                                                    value:
                                                      description: Its value.
                                                      type: string
                                          serviceAccountName:
                                            description: The ServiceAccount that the Pod runs as.
                                            type: string
                                          tolerations:
                                            description: Node taints that the Pod puts up with.
                                            type: array
                                            x-kubernetes-list-type: atomic
                                            items:
                                              type: object
                                              properties:
                                                effect:
                                                  description: The taint effect to tolerate; any if empty.
                                                  type: string
                                                key:
                                                  description: The taint key to tolerate; any if empty.
                                                  type: string
                                                operator:
                                                  description: How the taint's value is tested, such as `Equal` (if unset) or `Exists`.
                                                  type: string
                                                tolerationSeconds:
                                                  description: How long the Pod may stay under a `NoExecute` taint; for ever if unset.
                                                  type: integer
                                                  format: int64
                                                value:
                                                  description: The taint value to tolerate.
                                                  type: string
                                  serviceType:
                                    description: The type of the solver's Service, `NodePort` (if unset) or `ClusterIP`.
                                    type: string
                              ingress:
                                description: Routes the challenge with an Ingress.
                                type: object
                                properties:
                                  class:
                                    description: >-
                                      The ingress class, set through the older annotation. Excludes `ingressClassName` and `name`.
                                    type: string
                                  ingressClassName:
                                    description: The IngressClass of the temporary Ingress. Excludes `class` and `name`.
                                    type: string
                                  ingressTemplate:
                                    description: Settings for the temporary Ingress.
                                    type: object
                                    properties:
                                      metadata:
                                        <<: *labelsAndAnnotations
                                        description: Labels and annotations for the Ingress.
                                  name:
                                    description: An existing Ingress to add the challenge's path to, so that none is created.
                                    type: string
                                  podTemplate:
                                    <<: *podTemplate
                                    description: Settings for the Pod that serves the token.
                                  serviceType:
                                    description: The type of the solver's Service, `NodePort` (if unset) or `ClusterIP`.
                                    type: string
                          selector:
                            description: Which names this solver is for. The closest match wins; with no selector it is the fallback.
                            type: object
                            properties:
                              dnsNames:
                                description: Exact names. A match here outranks one in `dnsZones`.
                                type: array
                                x-kubernetes-list-type: atomic
                                items: { type: string }
                              dnsZones:
                                description: Domains, with everything under them. The longest match wins.
                                type: array
                                x-kubernetes-list-type: atomic
                                items: { type: string }
                              matchLabels:
                                description: Labels that the Certificate must have.
                                type: object
                                additionalProperties: { type: string }
                          waitInsteadOfSelfCheck:
                            description: >-
                              A Go duration to pause before the server is told to validate. When set, cert-manager does not test the
                              challenge itself.
                            type: string
                ca:
                  description: Signs with a CA key pair that is kept in a Secret.
                  type: object
                  required: [secretName]
                  properties:
                    crlDistributionPoints:
                      description: URLs of revocation lists, written into each certificate.
                      type: array
                      x-kubernetes-list-type: atomic
                      items: { type: string }
                    issuingCertificateURLs:
                      description: URLs of the CA's own certificate, written into each certificate.
                      type: array
                      x-kubernetes-list-type: atomic
                      items: { type: string }
                    ocspServers:
                      description: URLs of OCSP responders, written into each certificate.
                      type: array
                      x-kubernetes-list-type: atomic
                      items: { type: string }
                    secretName:
                      description: The Secret with the CA's certificate and key.
                      type: string
                selfSigned:
                  description: Signs each certificate with its own private key.
                  type: object
                  properties:
                    crlDistributionPoints:
                      description: URLs of revocation lists, written into each certificate.
                      type: array
                      x-kubernetes-list-type: atomic
                      items: { type: string }
                vault:
                  description: Signs through the PKI engine of HashiCorp Vault.
                  type: object
                  required: [auth, path, server]
                  properties:
                    auth:
                      description: How to sign in to Vault. Set one method.
                      type: object
                      properties:
                        appRole:
                          description: Signs in with an AppRole.
                          type: object
                          required: [path, roleId, secretRef]
                          properties:
                            path:
                              description: Where the AppRole method is mounted, such as `approle`.
                              type: string
                            roleId:
                              description: The role's ID.
                              type: string
                            secretRef:
                              <<: *secretKey
                              description: The role's secret ID.
                        aws:
                          description: Signs in with an AWS IAM identity.
                          type: object
                          required: [role]
                          properties:
                            iamRoleArn:
                              description: The IAM role that the ServiceAccount's token is traded for. Goes with `serviceAccountRef`.
                              type: string
                            mountPath:
                              description: Where the method is mounted; `/v1/auth/aws` if unset.
                              type: string
                            region:
                              description: The AWS region to sign the request for.
                              type: string
                            role:
                              description: The Vault role to sign in as.
                              type: string
                              minLength: 1
                            serviceAccountRef:
                              <<: *serviceAccount
                              description: The ServiceAccount whose token gets the AWS credentials.
                            vaultHeaderValue:
                              description: The server ID that Vault expects among the signed headers.
                              type: string
                        clientCertificate:
                          description: Signs in with a TLS client certificate.
                          type: object
                          properties:
                            mountPath:
                              description: Where the method is mounted; `/v1/auth/cert` if unset.
                              type: string
                            name:
                              description: The certificate role to sign in as; any that fits if unset.
                              type: string
                            secretName:
                              description: A TLS Secret with the client's certificate and key.
                              type: string
                        kubernetes:
                          description: Signs in with a ServiceAccount token.
                          type: object
                          required: [role]
                          properties:
                            mountPath:
                              description: Where the method is mounted; `/v1/auth/kubernetes` if unset.
                              type: string
                            role:
                              description: The Vault role to sign in as.
                              type: string
                            secretRef:
                              <<: *secretKey
                              description: A stored ServiceAccount token. The key defaults to `token`.
                            serviceAccountRef:
                              <<: *serviceAccount
                              description: A ServiceAccount to request short-lived tokens for.
                        tokenSecretRef:
                          <<: *secretKey
                          description: A ready Vault token.
                    caBundle:
                      description: PEM roots to trust for Vault, in place of the system's. Excludes `caBundleSecretRef`.
                      type: string
                      format: byte
                    caBundleSecretRef:
                      <<: *secretKey
                      description: The same roots, read from a Secret. The key defaults to `ca.crt`.
                    clientCertSecretRef:
                      <<: *secretKey
                      description: A PEM client certificate, where Vault demands mutual TLS.
                    clientKeySecretRef:
                      <<: *secretKey
                      description: The PEM key of that client certificate.
                    namespace:
                      description: The Vault Enterprise namespace.
                      type: string
                    path:
                      description: The signing endpoint, such as `pki/sign/web`.
                      type: string
                    server:
                      description: Vault's URL.
                      type: string
                    serverName:
                      description: The name to expect in Vault's TLS certificate, if not the URL's host.
                      type: string
                venafi:
                  description: Signs through a Venafi or CyberArk service.
                  type: object
                  required: [zone]
                  x-kubernetes-validations:
                    - rule: '[has(self.cloud), has(self.ngts), has(self.tpp)].exists_one(isSet, isSet)'
                      message: set one of cloud, ngts and tpp, and only one
                  properties:
                    cloud:
                      description: Uses the hosted service. Set one of `cloud`, `ngts` and `tpp`.
                      type: object
                      required: [apiTokenSecretRef]
                      properties:
                        apiTokenSecretRef:
                          <<: *secretKey
                          description: The service's API key.
                        url:
                          description: The API's address, if not the usual one.
                          type: string
                    ngts:
                      description: Uses Palo Alto Networks' NGTS.
                      type: object
                      required: [credentialsRef, tsgID]
                      properties:
                        credentialsRef: &secret
                          description: The Secret with the OAuth client's ID and secret.
                          type: object
                          required: [name]
                          properties:
                            name:
                              description: The Secret's name.
                              type: string
                        tokenEndpoint:
                          description: Where OAuth tokens come from, if not the usual address.
                          type: string
                        tsgID:
                          description: The tenant service group, as its bare number.
                          type: string
                        url:
                          description: The API's address, if not the usual one.
                          type: string
                    tpp:
                      description: Uses a self-hosted Trust Protection Platform.
                      type: object
                      required: [credentialsRef, url]
                      properties:
                        caBundle:
                          description: PEM roots to trust for the platform, in place of the system's.
                          type: string
                          format: byte
                        caBundleSecretRef:
                          <<: *secretKey
                          description: The same roots, read from a Secret. Excludes `caBundle`.
                        credentialsRef:
                          <<: *secret
                          description: The Secret with an access token, or a user name and password.
                        url:
                          description: The address of the platform's `vedsdk` API.
                          type: string
                    zone:
                      description: The policy zone that requests fall under.
                      type: string
            status:
              description: What cert-manager last saw of this issuer.
              type: object
              properties:
                acme:
                  description: The state of the ACME account, for an ACME issuer.
                  type: object
                  properties:
                    lastPrivateKeyHash:
                      description: A digest of the account key as last registered, to notice a change.
                      type: string
                    lastRegisteredEmail:
                      description: The contact address as last registered, to notice a change.
                      type: string
                    uri:
                      description: The account's URL on the server.
                      type: string
                conditions:
                  description: The issuer's conditions. `Ready` says whether it can sign.
                  type: array
                  x-kubernetes-list-map-keys: [type]
                  x-kubernetes-list-type: map
                  items:
                    type: object
                    required: [status, type]
                    properties:
                      lastTransitionTime:
                        description: When `status` last changed.
                        type: string
                        format: date-time
                      message:
                        description: The cause, for people to read.
                        type: string
                      observedGeneration:
                        description: The `metadata.generation` that this was judged from.
                        type: integer
                        format: int64
                      reason:
                        description: The cause, as one word for programs.
                        type: string
                      status:
                        description: Whether the condition holds.
                        type: string
                        enum: ['True', 'False', Unknown]
                      type:
                        description: Which condition this is, such as `Ready`.
                        type: string

- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: clusterissuers.cert-manager.io
  spec:
    group: cert-manager.io
    scope: Cluster
    names:
      kind: ClusterIssuer
      listKind: ClusterIssuerList
      plural: clusterissuers
      singular: clusterissuer
      shortNames: [ciss]
      categories: [cert-manager]
    versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      additionalPrinterColumns:
      - { name: Ready, type: string, jsonPath: '.status.conditions[?(@.type == "Ready")].status' }
      - { name: Status, type: string, jsonPath: '.status.conditions[?(@.type == "Ready")].message', priority: 1 }
      - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
      schema:
        openAPIV3Schema:
          <<: *issuer
          description: A certificate authority that signs for Certificates in every namespace.
