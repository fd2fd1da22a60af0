// A file whose first failed write stops the run, and is reported with the system's reason.
#pragma once

#include <cerrno>
#include <fstream>
#include <string>

#include "stop.h"

class OutputFile : public std::ostream {
 public:
  // With std::ios::in, the file must exist and is overwritten in place.
  explicit OutputFile(const std::string &path, openmode mode = trunc) : buffer_(path, mode) {
    rdbuf(&buffer_);
  }

  ~OutputFile() override { flush(); }

 private:
  class Buffer : public std::filebuf {
   public:
    Buffer(const std::string &path, std::ios::openmode mode) : path_(path) {
      check(open(path, mode | std::ios::out | std::ios::binary));
    }

   private:
    int_type overflow(int_type next) override {
      const int_type result = std::filebuf::overflow(next);
      check(result != traits_type::eof());
      return result;
    }

    std::streamsize xsputn(const char *bytes, std::streamsize count) override {
      const std::streamsize written = std::filebuf::xsputn(bytes, count);
      check(written == count);
      return written;
    }

    void check(bool succeeded) const {
      if (!succeeded) stop::fail_write(path_, errno);
    }

    const std::string path_;
  };

  Buffer buffer_;
};
