"""The ELM and the χ² SVM: estimators that train them, and the plain arrays that serve them."""
