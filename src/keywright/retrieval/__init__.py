"""Indexes and solvers that any job may use: TF-IDF, k-NN, LSA, SVM, ridge and PageRank."""
