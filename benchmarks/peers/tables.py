"""Trains a peer at its defaults on one thread, and prints its test loss, error, seconds of training and size.

The loss is the log loss or the RMSE, and the error the error rate or the RMSE. The boosting libraries get categories as
categories. A date is a day number, and one with a time of day also gives the hour and the weekday.

Usage: tables.py catboost|lightgbm|xgboost|sklearn-hgb|sklearn-mlp|tfidf-linear classification|regression TRAIN TEST SEED
"""

import sys
import time
import warnings

import numpy as np
import pandas as pd


def read(path: str) -> pd.DataFrame:
    return pd.read_parquet(path) if path.endswith(".parquet") else pd.read_csv(path)


def prepare(train: pd.DataFrame, test: pd.DataFrame) -> list[str]:
    """Converts dates and categories in place, and returns the categories' names."""
    categories = []
    for name in list(train):
        if pd.api.types.is_numeric_dtype(train[name]):
            continue
        if train[name].head(100).astype(str).str.match(r"\d{4}-\d\d-\d\d").all():
            timed = pd.to_datetime(train[name]).dt.hour.any()
            for table in (train, test):
                dates = pd.to_datetime(table[name])
                table[name] = (dates - pd.Timestamp(0)).dt.days
                if timed:
                    table[f"{name}_hour"] = dates.dt.hour + dates.dt.minute / 60
                    table[f"{name}_weekday"] = dates.dt.weekday
        else:
            categories.append(name)
            levels = pd.Index(train[name].fillna("").unique()).append(pd.Index(["(unseen)"]))
            for table in (train, test):
                codes = levels.get_indexer(table[name].fillna(""))
                table[name] = pd.Categorical.from_codes(np.where(codes < 0, len(levels) - 1, codes), levels)
    return categories


def linear_on_text(train: pd.DataFrame, classes: bool):
    """A linear model on TF-IDF of words and word pairs, beside the other columns, with its penalty cross-validated."""
    from sklearn import compose, feature_extraction, impute, linear_model, pipeline, preprocessing

    strings = [name for name in train if not pd.api.types.is_numeric_dtype(train[name])]
    texts = [name for name in strings if train[name].nunique() > len(train) / 2]
    columns = compose.make_column_transformer(
        *[(feature_extraction.text.TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True), name) for name in texts],
        (preprocessing.OneHotEncoder(handle_unknown="ignore"), [name for name in strings if name not in texts]),
        remainder=pipeline.make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler()),
    )
    if classes:
        return pipeline.make_pipeline(columns, linear_model.LogisticRegressionCV(Cs=[0.3, 1, 3, 10], scoring="neg_log_loss", max_iter=300))
    return pipeline.make_pipeline(columns, linear_model.RidgeCV(alphas=[0.3, 1, 3, 10], cv=5))


def learner(name: str, classes: bool, categories: list[str], seed: int):
    if name == "catboost":
        import catboost

        kind = catboost.CatBoostClassifier if classes else catboost.CatBoostRegressor
        return kind(cat_features=categories, thread_count=1, random_seed=seed, verbose=0, allow_writing_files=False)
    if name == "lightgbm":
        import lightgbm

        return (lightgbm.LGBMClassifier if classes else lightgbm.LGBMRegressor)(n_jobs=1, random_state=seed, verbose=-1)
    if name == "xgboost":
        import xgboost

        kind = xgboost.XGBClassifier if classes else xgboost.XGBRegressor
        return kind(enable_categorical=True, n_jobs=1, random_state=seed)
    from sklearn import compose, ensemble, impute, neural_network, pipeline, preprocessing

    encoder = preprocessing.OneHotEncoder(handle_unknown="ignore", max_categories=100, sparse_output=False)
    steps = [compose.make_column_transformer((encoder, categories), remainder="passthrough")]
    if name == "sklearn-hgb":
        kind = ensemble.HistGradientBoostingClassifier if classes else ensemble.HistGradientBoostingRegressor
        return pipeline.make_pipeline(*steps, kind(random_state=seed))
    kind = neural_network.MLPClassifier if classes else neural_network.MLPRegressor
    return pipeline.make_pipeline(*steps, impute.SimpleImputer(), preprocessing.StandardScaler(), kind(random_state=seed))


def size(name: str, model) -> int:
    """Weights, or the leaves of all trees."""
    if name == "catboost":
        return len(model.get_leaf_values())
    if name == "lightgbm":
        return sum(tree["num_leaves"] for tree in model.booster_.dump_model()["tree_info"])
    if name == "xgboost":
        return sum(tree.count("leaf=") for tree in model.get_booster().get_dump())
    if name == "tfidf-linear":
        return model[-1].coef_.size
    if name == "sklearn-mlp":
        return sum(array.size for array in model[-1].coefs_ + model[-1].intercepts_)
    return sum(tree.get_n_leaf_nodes() for trees in model[-1]._predictors for tree in trees)


def main(name: str, task: str, train_file: str, test_file: str, seed: str) -> None:
    warnings.simplefilter("ignore")
    train, test = read(train_file), read(test_file)
    y, test_y = train.pop("target"), test.pop("target")
    classes = task == "classification"
    if name == "tfidf-linear":
        train, test = (table.fillna({column: "" for column in table.select_dtypes(exclude="number")}) for table in (train, test))
        model = linear_on_text(train, classes)
    else:
        model = learner(name, classes, prepare(train, test), int(seed))
    labels = pd.Index(y.unique())
    offset, scale = (y.mean(), y.std()) if name == "sklearn-mlp" and not classes else (0, 1)
    targets = labels.get_indexer(y) if classes else (y - offset) / scale

    start = time.perf_counter()
    model.fit(train, targets)
    seconds = time.perf_counter() - start

    if classes:
        probabilities, actual = model.predict_proba(test), labels.get_indexer(test_y)
        own = np.where(actual < 0, 0, probabilities[np.arange(len(actual)), actual])
        loss, error = -np.log(np.maximum(own, 1e-15)).mean(), np.mean(probabilities.argmax(axis=1) != actual)
    else:
        loss = error = np.sqrt(np.mean((model.predict(test) * scale + offset - test_y) ** 2))
    print(loss, error, seconds, size(name, model))


if __name__ == "__main__":
    main(*sys.argv[1:])
