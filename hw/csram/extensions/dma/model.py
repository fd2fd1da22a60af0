class Engine:
    status = 0  # a program reads it only to wait

    def dma_in(self, source: bytes) -> bytes:
        return source

    dma_out = dma_in
