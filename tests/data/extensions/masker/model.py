class Engine:
    def mask(self, source, dest_bytes, imm):
        return bytes(source[i % 8] ^ imm for i in range(dest_bytes))
