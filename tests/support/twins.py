"""A table that is served by two processes in turn, or by one that restarts."""

from games.live.writer.cache import TableCache
from games.live.writer.jobs import Resume
from tests.support.house import Worker


class TwinnedWorker(Worker):
    """With a `twin`, every other batch is another process's, which has its own cache."""

    twin = None

    def commit(self, *jobs):
        if self.twin:
            self.cache, self.twin = self.twin, self.cache
        return super().commit(*jobs)

    def share(self):
        self.twin = TableCache()
        self.tick()

    def restart(self):
        self.cache = TableCache()
        self.commit(Resume(self.table.pk))
