$schema: https://json-schema.org/draft/2020-12/schema
description: One kind of noise. A list of ratios or scales makes a sweep. A kind may add keys.
type: object
additionalProperties: false
required: [kind]
properties:
  kind: {type: string}
  name: {type: string, minLength: 1, maxLength: 200, description: 1 to 200 characters}
  label: {type: [string, "null"], minLength: 1, maxLength: 200, description: 1 to 200 characters}
  ratio:
    <<: &ratio {type: number, minimum: 0, maximum: 1, description: "a share from 0 to 1, such as 0.2"}
    type: [number, array]
    minItems: 1
    items: *ratio
  scale:
    <<: &scale {type: number, exclusiveMinimum: 0, description: a number above 0}
    type: [number, array]
    minItems: 1
    items: *scale
  files:
    type: [array, string, "null"]
    minLength: 1
    items: {type: string, minLength: 1, description: a path}
    description: a path, or a list of paths
  options: {type: object}
