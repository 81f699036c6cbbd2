name: Report a mistake
description: Something on a page is wrong, unclear or broken.
labels: [erratum]
body:
  - type: input
    id: page
    attributes:
      label: Page
    validations:
      required: true
  - type: textarea
    id: says
    attributes:
      label: What it says or does
      description: Quote the sentence, formula or exercise.
    validations:
      required: true
  - type: textarea
    id: should
    attributes:
      label: What you expected, and why
