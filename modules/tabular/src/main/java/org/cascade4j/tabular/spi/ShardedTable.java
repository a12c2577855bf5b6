package org.cascade4j.tabular.spi;

import java.util.List;
import org.cascade4j.spi.shard.ShardResources;
import org.cascade4j.spi.shard.Shards;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;

/** A table that lies in shards. Training leaves a large one there, and anything else reads its rows through one cursor. */
public interface ShardedTable extends RowCursor.Opener {
    List<TableColumn> columns();

    long rows();

    /** About the most rows that may be fetched. A table with no more than these is trained on in this process. */
    int sampleRows();

    ShardResources resources();

    /** Each shard's rows, the same on every pass and in every run. The caller closes them. */
    Shards<RowCursor.Opener> shards();
}
