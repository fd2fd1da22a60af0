# The slowest path of a netlist under an ideal clock. Inputs arrive at the clock's edge, and outputs
# are due at the next.
{% for liberty in libraries %}
read_liberty {{ liberty }}
{% endfor %}
read_verilog netlist.v
link_design {{ top }}
set_cmd_units -time ns
{% if wire_load %}
# Newer versions of OpenSTA ignore the library's default.
set_wire_load_mode top
set_wire_load_model -name {{ "{" ~ wire_load ~ "}" }}
{% endif %}

set data_inputs {}
set clock_ports {}
foreach port [all_inputs] {
  switch [get_full_name $port] {
    clk_i { lappend clock_ports $port }
    rst_ni {}
    default { lappend data_inputs $port }
  }
}
create_clock -name clock -period {{ period_ns }} $clock_ports
set_input_delay 0 -clock clock $data_inputs
set_driving_cell -lib_cell {{ driver }} $data_inputs
foreach port [all_outputs] {
  if {![string match *clk_i [get_full_name $port]]} { set_output_delay 0 -clock clock $port }
}

report_checks -path_delay max -digits 4 -fields {slew fanout}
