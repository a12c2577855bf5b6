/**
 * Reads and writes Apache Parquet. parquet-java decodes the footer and the values; its file reader cannot load without
 * Hadoop, so the pages are found and decompressed here.
 */
@NullMarked
package org.cascade4j.parquet.internal;

import org.jspecify.annotations.NullMarked;
