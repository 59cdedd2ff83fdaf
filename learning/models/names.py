"""What can be chosen. Imports nothing, so that `--help` can list it."""

NAMES = {
    "fast": "The loop's model: retrains in seconds on stored embeddings.",
    "transformer": "Tunes the encoder itself. Usually the best once there are some thousands of labels.",
    "multitask": "A BiLSTM over the encoder's token embeddings, shared by all questions.",
    "cnn": "A convolutional network over word vectors learnt from your corpus.",
    "bilstm": "A recurrent network over word vectors learnt from your corpus.",
    "svm": "A linear support vector machine on TF-IDF, as a baseline.",
    "bayes": "Naive Bayes on TF-IDF, as a baseline.",
    "graph": "Reads each post beside the earlier posts of its author and of the people around them.",
}
SAVED_KINDS = NAMES | {"blend": "A weighted mean of the fast model's probabilities and a deep model's."}
NEURAL = ("transformer", "multitask", "cnn", "bilstm", "graph")
REGIMES = ("gold", "hybrid", "two-stage", "two-stage-hybrid")
GRAPH_LAYERS = ("h2gat", "gcn", "gat", "h2gcn")
HISTORIES = ("position", "mean", "gru", "hawkes")
WARM_STARTED = ("transformer",)
"""The models that were measured to do as well from an earlier run as from scratch."""
