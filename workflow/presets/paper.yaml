# The paper's equations and its Table 2. To run its study on the raw download:
#   snakemake --cores all --configfile workflow/presets/paper.yaml --config dataset=iqon3000 source=DIR

data:
  min_outfits: 4  # as stated; 10 with max_outfits 200 is the likelier origin of Table 1
  only_roles: [top, bottom]
  training_rows: null
  refit: false

features:  # the paper says CLIP, and names no variant
  model: ViT-B-32-quickgelu
  pretrained: openai

preference:
  dimensions: 64
  layers: 3
  heads: 4
  dropout: 0.2
  learning_rate: 1.0e-3
  batch_size: 512
  epochs: 30
  patience: 30
  l2: 1.0e-4
  text: false
  degrees: false
  garment_ids: true
  head: mlp
  loss: bpr
  folds: 1
  mix: false
  averaging: false

compatibility:
  width: 512
  layers: 2
  heads: 4
  dropout: 0.2
  learning_rate: 1.0e-4
  weight_decay: 5.0e-5
  epochs: 30
  patience: 30
  batch_size: 32
  roles: [top, bottom]
  memory: 0
  role_embedding: false
  negatives: 2
  components: null
  dimensions: null
  fusion: global
  modality_dropout: 0
  versatility: 0
  averaging: false

pieces: [[top, bottom]]

search:
  method: evolutionary
  balance: 0.5
  lift: 0
