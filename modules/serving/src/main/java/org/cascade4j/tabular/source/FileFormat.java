package org.cascade4j.tabular.source;

/** The kinds of file that hold a table. */
public enum FileFormat {
    /** Delimited text, whatever its delimiter. */
    CSV,
    /** Weka's format, dense or sparse. */
    ARFF,
    /** Lines of a label and index:value pairs. */
    LIBSVM,
    /** The FANN library's training data. */
    FANN,
    /** The Proben1 benchmark's files, which bring their own split. */
    PROBEN1,
    /** A NumPy array. */
    NPY,
    /** Apache Parquet. It needs the cascade4j-parquet module on the class path. */
    PARQUET,
    /** An Excel workbook. It needs the cascade4j-xlsx module on the class path. */
    XLSX
}
