# crdsmith's own schema of cert-manager's v1 Certificate, so that types can be generated offline.
# Its fields and constraints are those of cert-manager v1.21; the descriptions are ours.
#
# Do not apply this file to a cluster. Install the CRDs that cert-manager releases.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: certificates.cert-manager.io
spec:
  group: cert-manager.io
  scope: Namespaced
  names:
    kind: Certificate
    listKind: CertificateList
    plural: certificates
    singular: certificate
    shortNames: [cert, certs]
    categories: [cert-manager]
  versions:
  - name: v1
    served: true
    storage: true
    subresources: { status: {} }
    additionalPrinterColumns:
    - { name: Ready, type: string, jsonPath: '.status.conditions[?(@.type == "Ready")].status' }
    - { name: Secret, type: string, jsonPath: .spec.secretName }
    - { name: Issuer, type: string, jsonPath: .spec.issuerRef.name, priority: 1 }
    - { name: Status, type: string, jsonPath: '.status.conditions[?(@.type == "Ready")].message', priority: 1 }
    - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
    selectableFields:
    - jsonPath: .spec.issuerRef.group
    - jsonPath: .spec.issuerRef.kind
    - jsonPath: .spec.issuerRef.name
    schema:
      openAPIV3Schema:
        description: An X.509 certificate that cert-manager obtains, keeps in a Secret and renews.
        type: object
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
            description: The certificate that is wanted, and where to keep it.
            type: object
            required: [issuerRef, secretName]
            properties:
              additionalOutputFormats:
                description: More encodings to write into the Secret.
                type: array
                x-kubernetes-list-type: atomic
                items:
                  type: object
                  required: [type]
                  properties:
                    type:
                      description: '`DER` writes the key as `key.der`; `CombinedPEM` writes key and chain as `tls-combined.pem`.'
                      type: string
                      enum: [DER, CombinedPEM]
              commonName:
                description: The subject's CN, of at most 64 characters. TLS clients look at `dnsNames` instead.
                type: string
              dnsNames:
                description: Host names that the certificate is for.
                type: array
                x-kubernetes-list-type: atomic
                items: { type: string }
              duration:
                description: The lifetime to ask for, as a Go duration; 90 days if unset. The issuer may choose another.
                type: string
              emailAddresses:
                description: Email addresses that the certificate is for.
                type: array
                x-kubernetes-list-type: atomic
                items: { type: string }
              encodeUsagesInRequest:
                description: Put `usages` into the signing request. On unless set to false.
                type: boolean
              ipAddresses:
                description: IP addresses that the certificate is for.
                type: array
                x-kubernetes-list-type: atomic
                items: { type: string }
              isCA:
                description: Ask for a certificate that may sign others. Implies the usage `cert sign`.
                type: boolean
              issuerRef:
                description: Who signs the certificate.
                type: object
                required: [name]
                properties:
                  group:
                    description: The issuer's API group; `cert-manager.io` if unset.
                    type: string
                  kind:
                    description: The issuer's kind; `Issuer` if unset.
                    type: string
                  name:
                    description: The issuer's name.
                    type: string
              keystores:
                description: Keystore files to write into the Secret.
                type: object
                properties:
                  jks:
                    description: A Java keystore, `keystore.jks`.
                    type: object
                    required: [create]
                    properties:
                      alias:
                        description: The key's name in the keystore; `certificate` if unset.
                        type: string
                      create:
                        description: Whether to write the keystore.
                        type: boolean
                      password:
                        description: The keystore's password, given inline. Excludes `passwordSecretRef`.
                        type: string
                      passwordSecretRef: &secretKey
                        description: The keystore's password, read from a Secret.
                        type: object
                        required: [name]
                        properties:
                          key:
                            description: Which entry of the Secret to read.
                            type: string
                          name:
                            description: The Secret's name.
                            type: string
                  pkcs12:
                    description: A PKCS 12 keystore, `keystore.p12`.
                    type: object
                    required: [create]
                    properties:
                      create:
                        description: Whether to write the keystore.
                        type: boolean
                      password:
                        description: The keystore's password, given inline. Excludes `passwordSecretRef`.
                        type: string
                      passwordSecretRef:
                        <<: *secretKey
                        description: The keystore's password, read from a Secret.
                      profile:
                        description: The ciphers that protect the file. The legacy ones suit old readers.
                        type: string
                        enum: [LegacyRC2, LegacyDES, Modern2023, Modern2026]
              literalSubject:
                description: The whole subject as an RFC 4514 string, in exact order. Excludes `subject` and `commonName`.
                type: string
              nameConstraints:
                description: For a CA, the names that it may and may not sign.
                type: object
                properties:
                  critical:
                    description: Mark the extension critical, so that a client must understand it.
                    type: boolean
                  excluded: &names
                    description: Names that may not be signed, even if permitted.
                    type: object
                    properties:
                      dnsDomains:
                        description: DNS domains.
                        type: array
                        x-kubernetes-list-type: atomic
                        items: { type: string }
                      emailAddresses:
                        description: Mailboxes or mail domains.
                        type: array
                        x-kubernetes-list-type: atomic
                        items: { type: string }
                      ipRanges:
                        description: Address ranges, in CIDR form.
                        type: array
                        x-kubernetes-list-type: atomic
                        items: { type: string }
                      uriDomains:
                        description: Domains of URIs.
                        type: array
                        x-kubernetes-list-type: atomic
                        items: { type: string }
                  permitted:
                    <<: *names
                    description: The only names that may be signed.
              otherNames:
                description: Alternative names of the `otherName` form, such as a user principal name.
                type: array
                x-kubernetes-list-type: atomic
                items:
                  type: object
                  properties:
                    oid:
                      description: The name's type, as a dotted object identifier.
                      type: string
                    utf8Value:
                      description: The name's text.
                      type: string
              privateKey:
                description: How the private key is made and stored.
                type: object
                properties:
                  algorithm:
                    description: The kind of key; RSA if unset.
                    type: string
                    enum: [RSA, ECDSA, Ed25519]
                  encoding:
                    description: The format of the stored key; PKCS1 if unset.
                    type: string
                    enum: [PKCS1, PKCS8]
                  rotationPolicy:
                    description: Whether each issuance gets a new key.
                    type: string
                    enum: [Never, Always]
                  size:
                    description: Bits in the key, 2048 for RSA and 256 for ECDSA if unset. Ed25519 ignores it.
                    type: integer
              renewBefore:
                description: Renew this long before expiry, as a Go duration. If unset, when a third of the lifetime is left.
                type: string
              renewBeforePercentage:
                description: Renew when this share of the lifetime is left. Excludes `renewBefore`.
                type: integer
                format: int32
              renewal:
                description: Whether to renew, and at what times.
                type: object
                properties:
                  policy:
                    description: '`RenewBefore` renews ahead of expiry; `Disabled` never renews.'
                    type: string
                    enum: [RenewBefore, Disabled]
                  windows:
                    description: The periods in which renewal may take place.
                    type: array
                    x-kubernetes-list-type: atomic
                    items:
                      type: object
                      required: [cron, windowDuration]
                      properties:
                        cron:
                          description: When the period opens, as a five-field cron schedule.
                          type: string
                          minLength: 1
                        timezone:
                          description: The schedule's IANA time zone; UTC if unset.
                          type: string
                          minLength: 1
                        windowDuration:
                          description: How long the period stays open, such as `2h30m`.
                          type: string
                          pattern: ^([0-9]+(\.[0-9]+)?(s|m|h))+$
              revisionHistoryLimit:
                description: How many past CertificateRequests to keep.
                type: integer
                format: int32
              secretName:
                description: The Secret, in the same namespace, that receives the key and certificate.
                type: string
              secretTemplate:
                description: Labels and annotations for that Secret.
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
              signatureAlgorithm:
                description: How the request is signed. It must suit the key's algorithm.
                type: string
                enum: [SHA256WithRSA, SHA384WithRSA, SHA512WithRSA, ECDSAWithSHA256, ECDSAWithSHA384, ECDSAWithSHA512, PureEd25519]
              subject:
                description: The subject's attributes, apart from its CN.
                type: object
                properties:
                  countries:
                    description: Countries (C).
                    type: array
                    x-kubernetes-list-type: atomic
                    items: { type: string }
                  localities:
                    description: Cities (L).
                    type: array
                    x-kubernetes-list-type: atomic
                    items: { type: string }
                  organizationalUnits:
                    description: Organizational units (OU).
                    type: array
                    x-kubernetes-list-type: atomic
                    items: { type: string }
                  organizations:
                    description: Organizations (O).
                    type: array
                    x-kubernetes-list-type: atomic
                    items: { type: string }
                  postalCodes:
                    description: Postal codes.
                    type: array
                    x-kubernetes-list-type: atomic
                    items: { type: string }
                  provinces:
                    description: States or provinces (ST).
                    type: array
                    x-kubernetes-list-type: atomic
                    items: { type: string }
                  serialNumber:
                    description: The subject's serial number, which is not the certificate's.
                    type: string
                  streetAddresses:
                    description: Street addresses.
                    type: array
                    x-kubernetes-list-type: atomic
                    items: { type: string }
              uris:
                description: URIs that the certificate is for, such as SPIFFE IDs.
                type: array
                x-kubernetes-list-type: atomic
                items: { type: string }
              usages:
                description: What the key may be used for; `digital signature` and `key encipherment` if unset.
                type: array
                x-kubernetes-list-type: atomic
                items:
                  type: string
                  enum:
                    - signing
                    - digital signature
                    - content commitment
                    - key encipherment
                    - key agreement
                    - data encipherment
                    - cert sign
                    - crl sign
                    - encipher only
                    - decipher only
                    - any
                    - server auth
                    - client auth
                    - code signing
                    - email protection
                    - s/mime
                    - ipsec end system
                    - ipsec tunnel
                    - ipsec user
                    - timestamping
                    - ocsp signing
                    - microsoft sgc
                    - netscape sgc
          status:
            description: What cert-manager last saw of this certificate.
            type: object
            properties:
              acme:
                description: What an ACME issuer's server says of this certificate.
                type: object
                properties:
                  ari:
                    description: The server's advice on when to renew (RFC 9773).
                    type: object
                    properties:
                      explanationURL:
                        description: A page that gives the reason for the advice.
                        type: string
                      lastChecked:
                        description: When advice was last asked for.
                        type: string
                        format: date-time
                      lastError:
                        description: Why asking last failed.
                        type: string
                      nextCheck:
                        description: When to ask again.
                        type: string
                        format: date-time
                      suggestedWindow:
                        description: The period in which the server would like the renewal.
                        type: object
                        required: [end, start]
                        properties:
                          end:
                            description: When the period closes.
                            type: string
                            format: date-time
                          start:
                            description: When the period opens.
                            type: string
                            format: date-time
              conditions:
                description: The certificate's conditions, `Ready` and `Issuing`.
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
              failedIssuanceAttempts:
                description: Failures in a row, which lengthen the wait before the next try.
                type: integer
              lastFailureTime:
                description: When issuance last failed. Success clears it.
                type: string
                format: date-time
              nextPrivateKeySecretName:
                description: A temporary Secret with the key for the issuance under way.
                type: string
              notAfter:
                description: When the stored certificate expires.
                type: string
                format: date-time
              notBefore:
                description: When the stored certificate becomes valid.
                type: string
                format: date-time
              renewalTime:
                description: When the next renewal is due.
                type: string
                format: date-time
              revision:
                description: How many times the certificate has been issued.
                type: integer
