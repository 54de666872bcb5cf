# The paper's equations and its Table 2. To run its study on the raw download:
#   snakemake --cores all --configfile workflow/presets/paper.yaml --config dataset=iqon3000 source=DIR

data:
  min_outfits: 4  # as stated; 10 with max_outfits 200 is the likelier origin of Table 1

preference:
  dimensions: 64
  layers: 3
  heads: 4
  head: mlp
  loss: bpr
  folds: 1
  mix: false

compatibility:
  width: 512
  layers: 2

search:
  method: evolutionary
