from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def name_leaves(X_train, y_train, X_new):
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(9))
    return model.fit(X_train, y_train).predict(X_new)
