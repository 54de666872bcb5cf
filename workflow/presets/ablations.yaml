# What the model_ablations target switches off, one at a time.
preference:
  similarity_edges: {neighbours: 0}
  layer_fusion: {layer_fusion: false}
  image: {image: false}
  text: {text: false}
  mix: {mix: false}

compatibility:
  image: {modalities: [text, attributes, collaborative]}
  text: {modalities: [image, attributes, collaborative]}
  attributes: {modalities: [image, text, collaborative]}
  collaborative_input: {modalities: [image, text, attributes]}
