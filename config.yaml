# Every setting, at its default. null leaves the choice to MOOR or to the data set's reader.
# Change settings here, in a file of your own (--configfile FILE), or on the command line
# (--config seed=1 'search={method: evolutionary}'). Unknown keys are refused.

dataset: demo  # One of: demo, csv, shopify, merchant, iqon3000, iqon3000_split, mango, hm, polyvore
source: null  # The data set's folder; the demo needs none
results: null  # Where to build; null means results/<dataset>
seed: 0  # Drives the split, training and search
split_seed: null  # Holds the split while seed varies; null: as seed
gpu: null  # Use a GPU; null: if this machine has one
pieces: null  # Kinds of outfit, such as [[top, bottom, shoes]]; null: as the shop's own

data:  # Reading, filtering and splitting
  photos: null  # The folder of photos; nothing outside it is read. Default: the source
  photo_hosts: []  # Hosts to download photos from, such as [cdn.shopify.com]
  columns: {}  # Your column names and ours, such as {SKU: item_id, Customer: user_id}
  roles: {}  # Your categories and their roles, such as {Blazers: outerwear}; null leaves one out. Overrules the data
  segments: {}  # Your categories and their segments, such as {Ties: men}
  only_roles: null  # Roles to keep, such as [top, bottom]. Default: all
  tops: null  # Categories that are tops. Default: the roles that the data gives
  bottoms: null  # Categories that are bottoms
  encoding: null  # Encoding of your text files that are not Unicode, such as cp1252
  decimal: null  # Decimal mark in prices, for files that leave it open (1,234)
  dates: null  # Order within dates, for files that leave it open (01/02/2024)
  unknown_ids: stop  # What to do with a row whose garment is not in the catalogue
  guests: null  # Ids that stand for no one shopper, such as [POS]. Default: detected
  polyvore: nondisjoint  # Which published split of Polyvore Outfits to read
  min_outfits: 0  # Leave out shoppers with fewer outfits
  max_outfits: null  # Leave out shoppers with more outfits
  split: random  # How to draw the 8:1:1 split where the data gives none
  training_rows: 2000000  # Most interactions to train on; a larger shop trains on a sample of shoppers
  refit: null  # Serve models trained again on all the data; null: yes, but not for the demo
  harmony:  # The colour-harmony types
    monochromatic: 15.0  # Largest hue difference, in degrees, called Monochromatic
    similar: 45.0  # The same for Similar
    analogous: 90.0  # The same for Analogous
    contrasting: 150.0  # The same for Contrasting; beyond it is Complementary
    min_chroma: 0.12  # A colour with less chroma is achromatic, and so Neutral
  demo:  # The size of the generated demo shop
    garments: 600  # Garments in the generated shop
    shoppers: 240  # Simulated shoppers
    outfits_each: 18  # Outfits per shopper, on average
    stylist_outfits: 1200  # Outfits that follow the shop's rules alone

features:  # CLIP
  model: null  # An open_clip model; null: the data set's choice, or ViT-B-32-quickgelu
  pretrained: null  # Its weights, as a tag, file or folder; null: likewise, or openai
  tag: null  # The tag that a weights file comes from, where the model's tags scale photos differently
  cache: null  # A folder of encoded photos and texts to share; null: inside the results

preference:  # HGUP
  dimensions: 32  # Width of a node's vector
  layers: 2  # HGT layers
  heads: 2  # Attention heads; must divide dimensions
  dropout: 0.2  # Dropout rate
  image: true  # Give garments their CLIP image vector
  text: true  # Give garments their CLIP text vector
  degrees: true  # Tell each node how many interactions it has
  garment_ids: false  # Give each garment an id embedding
  neighbours: 5  # Most similarity edges into a node; 0 for none
  shopper_threshold: 0.02  # Least Jaccard similarity of two linked shoppers
  garment_threshold: 0.3  # Least hybrid similarity of two linked garments
  behaviour_share: 0.5  # Weight of shared shoppers against shared attributes
  layer_fusion: true  # Weigh all layers, rather than use the last
  head: dot  # How two vectors give a score
  loss: softmax  # Ranking loss
  folds: 5  # Parts of the interactions hidden in turn; 1 hides none
  mix: true  # Add linear, content, popularity and repeat scores to the graph's
  averaging: true  # Keep a running mean of the weights, not the last
  learning_rate: 0.015  # Adam's step size
  l2: 2.0  # Strength of the L2 penalty
  batch_size: null  # Interactions per step; null for a whole fold
  epochs: 40  # Most epochs
  patience: 6  # Epochs without a validation gain before stopping

compatibility:  # MMOC
  width: 128  # Hidden size
  components: 64  # Principal components kept of each CLIP layer; null: all
  dropout: null  # Dropout rate; null: from 0.4 on small data to 0.1 on large
  learning_rate: 0.004  # AdamW's learning rate
  weight_decay: null  # AdamW's; null: from 0.3 on small data to 0.03 on large
  averaging: true  # Keep a moving average of the weights
  batch_size: null  # Outfits per step; null: 256, or more to fit max_steps
  max_steps: 320  # Steps in an epoch past which a null batch_size grows, to 1,024
  epochs: null  # Most epochs; null: from 30 on small data to 10 on large
  patience: null  # Epochs without a validation gain to stop at; null: 5, or 2 on large data
  memory: 8192  # How many of the most worn garments also learn a vector of their own
  roles: null  # Roles to learn, such as [top, bottom]; null: all
  modalities: [image, text, attributes, collaborative]  # Inputs to use, where the data has them
  layers: 1  # Cross-modal attention layers
  heads: 4  # Attention heads; must divide width
  dimensions: 128  # Length of a garment's vector; null: no projection
  fusion: garment  # Weigh modalities per garment, or the same for all
  role_embedding: true  # Tell the network each garment's role
  modality_dropout: 0.1  # Chance to hide a garment's modality while training
  negatives: null  # Random partners per pair; null: the rest of the batch
  min_temperature: 0.05  # The temperature's lower bound
  versatility: 0.0  # Weight of how often a garment is styled; 0: the match alone
  trained_on: null  # A results folder whose model to use, instead of training

search:  # Fronts and lists
  method: exact  # exact (the whole catalogue) or evolutionary (the paper's, on a pool)
  k: 10  # Outfits in each shopper's saved list
  balance: null  # From 0 (compatibility) to 1 (taste); null: 0.85 in lists, 0.3 in completions
  lift: null  # Stress on what sets a shopper apart; 0: the chance of a purchase; null: auto
  lists:  # Rules of the exact search's lists
    max_repeats: 2  # Most outfits of a list that share a garment
    variety: 0.7  # Share of a list that has a category pair of its own
    all_new: 0.5  # Share of a list in which both garments are new to the shopper
    personal: null  # Favour garments liked more than by this share of shoppers; null: off
    look_alike: 0.96  # Cosine of two photos from which garments count as one look
  index:  # The exact search's index
    cluster_size: 256  # Garments per cluster; smaller is a larger index that prunes more
  evolution:  # The paper's search
    pool_size: 300  # Tops, and bottoms, in a shopper's pool
    population: 50  # Outfits in each generation
    generations: 30  # Generations, the first included
    crossover: 0.9  # Chance that two parents swap garments
    mutation: 0.2  # Chance that a child has one replaced
    redundancy: 0.95  # Mean garment similarity from which an outfit is redundant

study:  # The paper's tables and figures
  skip: []  # Baselines to leave out, such as [ngcf, hgup_paper]
  preference: {}  # Changes to Table 3's baselines, such as {mf: {learning_rate: 0.01}}
  compatibility: {}  # Changes to Table 4's baselines
  search_shoppers: 50  # Most shoppers sampled for Table 5
  outfit_shoppers: 2000  # Most shoppers sampled for Table 6
