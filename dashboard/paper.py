"""The figures printed in the paper. They come from its own data and protocols."""

import pandas as pd

PRINTED = {
    "Table 3: preference": pd.DataFrame(
        [
            ("MF", 0.2104, 0.3252, 0.0380, 0.0443),
            ("NCF", 0.2998, 0.5085, 0.0530, 0.0720),
            ("NGCF", 0.3544, 0.4556, 0.0731, 0.0747),
            ("LightGCN", 0.5192, 0.6459, 0.1166, 0.1243),
            ("HGCL", 0.5390, 0.6454, 0.1224, 0.1283),
            ("HGUP", 0.5577, 0.6595, 0.1575, 0.1605),
        ],
        columns=["model", "HR@10", "HR@20", "NDCG@10", "NDCG@20"],
    ),
    "Table 4: compatibility": pd.DataFrame(
        [
            ("Bi-LSTM", 0.8523, 0.7678),
            ("Type-Aware-Net", 0.8678, 0.7845),
            ("MOCM", 0.8891, 0.8012),
            ("OutfitTransformer", 0.9012, 0.8151),
            ("MMOC", 0.9278, 0.8456),
        ],
        columns=["model", "AUC", "AP"],
    ),
    "Table 5: search": pd.DataFrame(
        [
            ("SPEA2", 2.3044, 0.0486, 0.1120, 23.45),
            ("MOEA/D", 3.3163, 0.0396, 0.0612, 22.32),
            ("MOOR", 5.9869, 0.0365, 0.0243, 21.17),
        ],
        columns=["model", "HV", "Spacing", "Convergence", "Seconds"],
    ),
    "Table 6: lists": pd.DataFrame(
        [
            ("MOOR, K = 5", 0.9241, 0.8587, 0.9895, 0.2500),
            ("MOOR, K = 10", 0.9207, 0.8563, 0.9850, 0.2045),
            ("MOOR, K = 20", 0.9096, 0.8517, 0.9676, 0.1735),
        ],
        columns=["model", "AvgOutfit", "AvgPref", "AvgComp", "AvgDiv"],
    ),
}
