begin
  asm
    nop
  end;
end.
